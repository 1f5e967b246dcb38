// Starting and stopping a server, and living within its limits.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { Starcert, starBattle } from "starcert-client";

const [squares, mended] = ["AABBAABBCCDDCCDD", "AAABAABBCCDDCCDD"].map((board) => starBattle(board));

async function freePort(): Promise<number> {
  const listener = createServer();
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), "close");
  return port;
}

function isFree(port: number): Promise<boolean> {
  const listener = createServer();
  return new Promise((resolve) => {
    listener.once("error", () => resolve(false));
    listener.listen(port, "127.0.0.1", () => listener.close(() => resolve(true)));
  });
}

test("batches are split for a server with small limits, and wait for one that is busy", async (context) => {
  const client = await Starcert.start({ flags: ["--workers", "1", "--max-queue", "0", "--max-batch", "7", "--max-message", "4000"] });
  context.after(() => client.close());
  const puzzles = Array.from({ length: 40 }, (_, at) => (at % 3 ? mended : squares));
  const expected = puzzles.map((puzzle) => (puzzle === mended ? "unique" : "multiple"));
  const lists = await Promise.all([client.checkMany(puzzles), client.certify(puzzles), client.grade(puzzles), client.audit(puzzles)]);
  for (const list of lists) assert.deepEqual(list.map(({ verdict }) => verdict), expected);
  assert.equal((await client.parse(JSON.stringify(Array(20).fill(mended)))).length, 20);
});

test("a started server demands its token, and is gone after close", async () => {
  const port = await freePort();
  const client = await Starcert.start({ flags: ["--workers", "1", "--listen", `127.0.0.1:${port}`] });
  const stranger = new Starcert(`127.0.0.1:${port}`, { token: "wrong" });
  await assert.rejects(stranger.check(squares), { code: "unauthenticated" });
  await stranger.close();
  await client.close();
  assert.ok(await isFree(port));
});

test("a server that can't start says why", async () => {
  await assert.rejects(Starcert.start({ command: "no-such-starcert" }), /set STARCERT_COMMAND/);
  await assert.rejects(Starcert.start({ flags: ["--workers", "many"] }), /--workers must be a whole number/);
});

test("a program that forgets to close its client still ends", () => {
  const program = `
    import { Starcert, starBattle } from "starcert-client";
    const client = await Starcert.start({ flags: ["--workers", "1"] });
    console.log((await client.check(starBattle("AAABAABBCCDDCCDD"))).verdict);`;
  assert.equal(execFileSync(process.execPath, ["--input-type=module", "-e", program], { encoding: "utf8", timeout: 60_000 }), "unique\n");
});

test("a server stops when the program that started it is killed", async () => {
  const port = await freePort();
  const program = `
    import { Starcert } from "starcert-client";
    await Starcert.start({ flags: ["--workers", "1", "--listen", "127.0.0.1:${port}"] });
    process.kill(process.pid, "SIGKILL");`;
  assert.equal(spawnSync(process.execPath, ["--input-type=module", "-e", program]).signal, "SIGKILL");
  for (let tries = 0; !(await isFree(port)); tries++) {
    assert.ok(tries < 300, "the server is still there");
    await sleep(100);
  }
});

test("a proxy in the environment is not used for loopback", async () => {
  const proxy = createServer((socket) => socket.destroy());
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const before = { ...process.env };
  const url = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  Object.assign(process.env, { grpc_proxy: url, no_grpc_proxy: "unrelated.invalid" });
  const direct = await Starcert.start({ flags: ["--workers", "1"] });
  try {
    assert.equal((await direct.check(mended)).verdict, "unique");
  } finally {
    process.env = before;
    await direct.close();
    proxy.close();
  }
});
