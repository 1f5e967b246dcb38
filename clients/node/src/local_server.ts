// Runs `starcert serve` as a child process, on a free port of loopback.

import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline";

import { StarcertError } from "./errors.js";

export interface ServerSettings {
  /** The program, or its words. By default it is STARCERT_COMMAND, or else `starcert` on the PATH. */
  command?: string | string[];
  /** More flags for `starcert serve`, such as ["--workers", "2"]. */
  flags?: string[];
}

export interface LocalServer {
  address: string;
  token: string;
  stop(): Promise<void>;
}

const KEPT_VARIABLES = ["STARCERT_PURE_PYTHON"];
const MOST_STOPPING_MS = 10_000;
const MOST_LOG = 4000; // characters, kept to explain a failure

/** The settings that are meant for another server, such as its ports, must not reach this one. */
function environment(token: string): NodeJS.ProcessEnv {
  const isForeign = (name: string) => name.startsWith("STARCERT_") && !KEPT_VARIABLES.includes(name);
  return { ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !isForeign(name))), STARCERT_TOKEN: token };
}

/** Resolves once the server is listening. It demands a token of its own, and stops when this process ends, in any way. */
export async function startServer({ command, flags = [] }: ServerSettings): Promise<LocalServer> {
  const [program, ...words] = [command ?? (process.env.STARCERT_COMMAND || "starcert")].flat();
  const token = randomUUID();
  const serve = ["serve", "--listen", "127.0.0.1:0", "--log-level", "warning", "--drain", "0", "--stop-with-input", ...flags];
  const child = spawn(program, [...words, ...serve], { env: environment(token), stdio: "pipe" });
  const kill = () => void child.kill();
  process.once("exit", kill);

  let log = "";
  child.stderr.on("data", (text) => {
    log = (log + text).slice(-MOST_LOG);
  });
  const ended = new Promise<string>((resolve) => {
    child.once("error", (error) => resolve(`${error.message}; install starcert with pip, or set STARCERT_COMMAND to its path`));
    child.once("close", () => resolve(log.trim()));
  }).finally(() => process.off("exit", kill));
  const exited = new Promise((resolve) => child.once("exit", resolve));

  const address = await new Promise<string>((resolve, reject) => {
    createInterface({ input: child.stdout }).on("line", (line) => {
      const announced = line.match(/gRPC on ([^\s,]+)/);
      if (announced) resolve(announced[1]);
    });
    ended.then((cause) => reject(new StarcertError(`the server did not start: ${cause}`, "unavailable")));
  });

  // So that a program which forgets to close its client still ends.
  const handles = [child, child.stdin, child.stdout, child.stderr] as unknown as { ref(): void; unref(): void }[];
  for (const handle of handles) handle.unref();

  async function stop(): Promise<void> {
    for (const handle of handles) handle.ref();
    kill();
    const force = setTimeout(() => child.kill("SIGKILL"), MOST_STOPPING_MS);
    await exited;
    clearTimeout(force);
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
  }
  return { address, token, stop };
}
