// Against the real server at STARCERT_SERVER, which demands STARCERT_TOKEN.

import assert from "node:assert/strict";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { after, test } from "node:test";
import { status } from "@grpc/grpc-js";

import { Starcert, assignments, model, starBattle } from "../src/client.js";

const address = process.env.STARCERT_SERVER!;
const client = new Starcert(address, { token: process.env.STARCERT_TOKEN });
const [squares, mended, broken] = ["AABBAABBCCDDCCDD", "AAABAABBCCDDCCDD", "AAB"].map((board) => starBattle([board]));
after(() => client.close());

test("check lists both solutions", async () => {
  const result = await client.check(squares, { maxSolutions: 10 });
  assert.equal(result.verdict, "VERDICT_MULTIPLE");
  assert.deepEqual(await client.check(starBattle(["AABB", "AABB", "CCDD", "CCDD"]), { maxSolutions: 10 }), result);
  assert.deepEqual(result.solutions.sort(), ["..x.x......x.x..", ".x.....xx.....x."]);
});

test("a bad puzzle fails alone in a batch, and names its field by itself", async () => {
  const results = await client.checkMany([broken, ...Array(1500).fill(mended)]);
  assert.equal(results[0].verdict, "VERDICT_INVALID");
  assert.equal(results.filter((it) => it.verdict === "VERDICT_UNIQUE").length, 1500);
  await assert.rejects(client.check(broken), { code: status.INVALID_ARGUMENT, message: /puzzle\.star_battle\.boards\[0\]/ });
});

test("a model goes as its record, and its solutions come back as values", async () => {
  const record = { variables: { seat: { min: 0, max: 2 }, pet: ["cat", "dog"] }, rules: [{ any: ["seat=0"] }, { any: ["pet!=cat"] }] };
  const [result] = await client.certify([model(record)]);
  assert.equal(result.verdict, "VERDICT_UNIQUE");
  assert.deepEqual(assignments(result), [{ seat: 0, pet: "dog" }]);
  await assert.rejects(client.check(model({ ...record, rules: [{ any: ["pet=owl"] }] })), { message: /rule 1: 'owl' is not a value of 'pet'/ });
});

test("a certificate verifies for its own puzzle only", async () => {
  const [{ certificate }] = await client.certify([mended]);
  assert.equal((await client.verify([certificate], { puzzle: mended }))[0].valid, true);
  assert.equal((await client.verify([certificate], { puzzle: squares }))[0].valid, false);
});

test("sample, audit, grade and hint", async () => {
  assert.equal((await client.sample(starBattle(["A".repeat(64)]), { count: 3, seed: 1 })).solutions.length, 3);
  assert.equal((await client.audit([squares]))[0].repairs[0].edits.length, 1);
  assert.equal((await client.grade([mended]))[0].solved, true);
  assert.equal((await client.hint(mended)).status, "step");
});

test("generate", async () => {
  const [made] = await client.generate([1], { family: "sudoku", size: 4 });
  assert.equal(made.solution.length, 16);
});

test("a wrong token is refused", async () => {
  const stranger = new Starcert(address, { token: "wrong" });
  await assert.rejects(stranger.check(squares), { code: status.UNAUTHENTICATED });
  stranger.close();
});

test("a proxy in the environment is not used for loopback", async () => {
  const proxy = createServer((socket) => socket.destroy());
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const before = { ...process.env };
  const url = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  Object.assign(process.env, { grpc_proxy: url, no_grpc_proxy: "unrelated.invalid" });
  const direct = new Starcert(address, { token: process.env.STARCERT_TOKEN });
  try {
    assert.equal((await direct.check(mended)).verdict, "VERDICT_UNIQUE");
  } finally {
    process.env = before;
    direct.close();
    proxy.close();
  }
});
