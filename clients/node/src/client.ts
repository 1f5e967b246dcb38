// The calls of the starcert service, on plain values.

import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";

import type { Engine as EngineName } from "../generated/starcert/v1/Engine.js";
import type { File } from "../generated/starcert/v1/File.js";
import { Connection, type Settings, inBatches } from "./connection.js";
import { invalid } from "./errors.js";
import { type LocalServer, type ServerSettings, startServer } from "./local_server.js";
import { plain, plainResult } from "./plain.js";
import { type Puzzle, toLine, toMessage } from "./puzzles.js";
import type * as types from "./types.js";

export type StartSettings = ServerSettings & Pick<Settings, "timeoutMs">;

type Path = string | URL;
/** A file's path, several paths, or the puzzles themselves. */
export type Book = Path | Path[] | Puzzle[];

const CHECK_BATCH = 1000;
const COSTLY_BATCH = 200; // so that one request stays well within the server's limit on time

const isPath = (value: unknown): value is Path => typeof value === "string" || value instanceof URL;

async function fileAt(path: Path): Promise<File> {
  const name = path instanceof URL ? fileURLToPath(path) : path;
  try {
    return { name, data: await readFile(name) };
  } catch (error) {
    throw invalid(`${name} can't be read: ${(error as Error).message}`, error);
  }
}

function bytesOf(certificate: string | Uint8Array): Uint8Array {
  if (typeof certificate === "string") return Buffer.from(certificate);
  if (certificate instanceof Uint8Array) return certificate;
  throw invalid("verify takes a certificate's text or bytes, such as the `certificate` of a result");
}

function withEngine<Options extends { engine?: types.Engine }>({ engine, ...rest }: Options) {
  return { ...rest, asText: true, engine: engine && (`ENGINE_${engine.toUpperCase()}` as EngineName) };
}

/** Gives one answer for one item, and a list for a list. */
async function forOneOrMany<Item, Answer>(items: Item | Item[], ask: (batch: Item[]) => Promise<Answer[]>) {
  const answers = await inBatches(Array.isArray(items) ? items : [items], COSTLY_BATCH, ask);
  return Array.isArray(items) ? answers : answers[0];
}

/** In a list, a puzzle that breaks its family's rules fails alone, with the verdict "invalid". */
export class Starcert {
  readonly #connection: Connection;
  #server: LocalServer | undefined;

  /** A client of the server at this address, such as "127.0.0.1:50051". */
  constructor(address: string, settings: Settings = {}) {
    this.#connection = new Connection(address, settings);
  }

  /** Starts a server on this machine, and gives a client of it. `close` stops it. */
  static async start({ timeoutMs, ...settings }: StartSettings = {}): Promise<Starcert> {
    const server = await startServer(settings);
    const client = new Starcert(server.address, { token: server.token, timeoutMs });
    client.#server = server;
    return client;
  }

  /** Ends the connection, and the server if this client started it. */
  async close(): Promise<void> {
    this.#connection.close();
    await this.#server?.stop();
  }

  /** One puzzle's verdict, without a certificate. It throws if the puzzle is invalid. */
  async check(puzzle: Puzzle, options: types.CheckOptions = {}): Promise<types.Result> {
    const { result } = await this.#connection.ask("Check", { puzzle: toMessage(puzzle), options: withEngine(options) });
    return plainResult(result!, puzzle);
  }

  /** Many verdicts, in order. This is far quicker than a call for each. */
  async checkMany(puzzles: Puzzle[], options: types.CheckOptions = {}): Promise<types.Result[]> {
    // An empty answer to a forgotten await would pass for "all are unique".
    if (!Array.isArray(puzzles)) throw invalid("checkMany takes an array of puzzles; is an await missing?");
    return inBatches(puzzles, CHECK_BATCH, async (batch) => {
      const request = { puzzles: batch.map(toMessage), options: withEngine(options) };
      const { results } = await this.#connection.ask("CheckBatch", request);
      return results.map((result, at) => plainResult(result, batch[at]));
    });
  }

  /** Like `checkMany`, for a source that may be endless. It reads a batch ahead, and no more. */
  async *checkStream(puzzles: Iterable<Puzzle> | AsyncIterable<Puzzle>, options: types.CheckOptions = {}) {
    const batch: Puzzle[] = [];
    for await (const puzzle of puzzles) {
      batch.push(puzzle);
      if (batch.length === COSTLY_BATCH) yield* await this.checkMany(batch.splice(0), options);
    }
    yield* await this.checkMany(batch, options);
  }

  /** Different solutions at random; the same ones for the same seed. */
  async sample(puzzle: Puzzle, options: types.SampleOptions = {}): Promise<types.Result> {
    const request = { puzzle: toMessage(puzzle), options: { ...options, asText: true } };
    return plainResult((await this.#connection.ask("Sample", request)).result!, puzzle);
  }

  /** A verdict with its `certificate`. */
  certify(puzzle: Puzzle, options?: types.CertifyOptions): Promise<types.Result>;
  certify(puzzles: Puzzle[], options?: types.CertifyOptions): Promise<types.Result[]>;
  certify(puzzles: Puzzle | Puzzle[], options: types.CertifyOptions = {}) {
    return forOneOrMany(puzzles, async (batch) => {
      const { results } = await this.#connection.ask("Certify", { puzzles: batch.map(toMessage), options: withEngine(options) });
      return results.map((result, at) => plainResult(result, batch[at]));
    });
  }

  /** Whether a certificate, given as its text or its bytes, proves its claim. */
  verify(certificate: string | Uint8Array, options?: types.VerifyOptions): Promise<types.Verification>;
  verify(certificates: (string | Uint8Array)[], options?: types.VerifyOptions): Promise<types.Verification[]>;
  verify(certificates: string | Uint8Array | (string | Uint8Array)[], { puzzle, ...rest }: types.VerifyOptions = {}) {
    return forOneOrMany<string | Uint8Array, types.Verification>(certificates, async (batch) => {
      const options = { ...rest, puzzle: puzzle && toMessage(puzzle) };
      return plain((await this.#connection.ask("Verify", { certificates: batch.map(bytesOf), options })).results);
    });
  }

  /** Why a puzzle is ambiguous or impossible, and its smallest `repairs`. */
  audit(puzzle: Puzzle, options?: types.AuditOptions): Promise<types.Audit>;
  audit(puzzles: Puzzle[], options?: types.AuditOptions): Promise<types.Audit[]>;
  audit(puzzles: Puzzle | Puzzle[], options: types.AuditOptions = {}) {
    return this.#report<types.Audit>("Audit", puzzles, options);
  }

  /** Difficulty, by the techniques that a person would need. */
  grade(puzzle: Puzzle, options?: types.GradeOptions): Promise<types.Grade>;
  grade(puzzles: Puzzle[], options?: types.GradeOptions): Promise<types.Grade[]>;
  grade(puzzles: Puzzle | Puzzle[], options: types.GradeOptions = {}) {
    return this.#report<types.Grade>("Grade", puzzles, options);
  }

  /** The simplest next step from the option `marks`. */
  hint(puzzle: Puzzle, options?: types.GradeOptions): Promise<types.Hint>;
  hint(puzzles: Puzzle[], options?: types.GradeOptions): Promise<types.Hint[]>;
  hint(puzzles: Puzzle | Puzzle[], options: types.GradeOptions = {}) {
    return this.#report<types.Hint>("Hint", puzzles, options);
  }

  #report<Report>(call: "Audit" | "Grade" | "Hint", puzzles: Puzzle | Puzzle[], options: object) {
    return forOneOrMany<Puzzle, Report>(puzzles, async (batch) => {
      return plain((await this.#connection.ask(call, { puzzles: batch.map(toMessage), options })).results);
    });
  }

  /** One attempt for each seed: a puzzle with its answer and its grade, or a `failure`. */
  generate(seed: number, options: types.GenerateOptions): Promise<types.Attempt>;
  generate(seeds: number[], options: types.GenerateOptions): Promise<types.Attempt[]>;
  async generate(seeds: number | number[], settings: types.GenerateOptions) {
    if (typeof settings !== "object") throw invalid('generate takes a seed, and then options such as { family: "zip" }');
    const { puzzle, ...rest } = settings ?? {};
    return forOneOrMany<number, types.Attempt>(seeds, async (batch) => {
      const options = { ...rest, puzzle: puzzle && toMessage(puzzle) };
      return plain((await this.#connection.ask("Generate", { seeds: batch, options })).results);
    });
  }

  /** The puzzles in a file of any format, or in a screenshot. It throws if a row is no puzzle. */
  async read(path: Path, options: types.ReadOptions = {}): Promise<Puzzle[]> {
    return (await this.readRows(path, options)).map(puzzleIn);
  }

  /** Like `read`, from a file's contents, a pasted grid or a link. */
  async parse(contents: string | Uint8Array, options: types.ReadOptions = {}): Promise<Puzzle[]> {
    const file = typeof contents === "string" ? { text: contents } : { data: contents };
    return (await this.#rowsOf(file, options)).map(puzzleIn);
  }

  /** Every row of a file, each with its `puzzle` or else its `error`. */
  async readRows(path: Path, options: types.ReadOptions = {}): Promise<types.Row[]> {
    return this.#rowsOf(await fileAt(path), options);
  }

  async #rowsOf(file: File, options: types.ReadOptions): Promise<types.Row[]> {
    let rows: types.Row[] = [];
    for (;;) {
      const response = await this.#connection.ask("Read", { file, options, skip: rows.length });
      rows = rows.concat(plain<types.Row[]>(response.rows));
      if (!response.more) return rows;
    }
  }

  /** The publisher's gate. The report has `passed`, a `summary`, and the `rows` that have findings. */
  async checkBook(book: Book, options: types.BookOptions = {}): Promise<types.BookReport> {
    const { stars, format, family, distinctLines, ignoreKeys, map, ...rest } = options;
    const reading = { stars, format, family, distinctLines, ignoreKeys, map };
    const parts: (Path | Puzzle)[] = Array.isArray(book) ? book : [book];
    const files = await Promise.all(parts.filter(isPath).map(fileAt));
    const puzzles = parts.filter((part): part is Puzzle => !isPath(part));
    if (puzzles.length) files.push({ name: "the puzzles", text: puzzles.map(toLine).join("\n") });
    return plain(await this.#connection.ask("CheckBook", { files, options: { ...rest, reading } }));
  }
}

function puzzleIn({ puzzle, name, warnings, extras, error }: types.Row): Puzzle {
  if (!puzzle) throw invalid(error);
  return { ...puzzle, name, ...(warnings.length && { warnings }), ...(Object.keys(extras).length && { extras }) };
}
