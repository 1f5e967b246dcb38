// Puzzles as the plain records of starcert's JSON files, and as the proto's messages.

import type { Puzzle as Message, Puzzle__Output as Received } from "../generated/starcert/v1/Puzzle.js";
import { invalid } from "./errors.js";

/** What rides along with a puzzle, and is no part of its rules. */
interface Labels {
  name?: string;
  /** The stored answer. `known` tests it, the gate compares it, and repairs keep it. */
  solution?: string;
  /** What was assumed when it was read. A check repeats these among its own warnings. */
  warnings?: string[];
  /** Its row's other keys or columns, such as a date. */
  extras?: Record<string, string>;
}

/** Star Battle or Queens. Each board is a row-major string of region labels, which may have spaces between its rows. */
export interface StarBattle extends Labels {
  family: "star_battle";
  boards: string[];
  stars: number;
  givens?: string;
}

/** Takuzu, or with `signs` such as "A1=B1" and "A1xA2", Tango. `givens` are row-major: 0, 1, or ? for an open cell. */
export interface Takuzu extends Labels {
  family: "takuzu";
  width: number;
  height: number;
  givens?: string;
  signs?: string[];
  distinct_lines?: boolean;
}

/** `numbers` are cells such as "A1" in order, and a wall is like "A1|B1". */
export interface Zip extends Labels {
  family: "zip";
  width: number;
  height: number;
  numbers: string[];
  walls?: string[];
  voids?: string[];
}

/** `givens` are row-major, with . for an empty cell. */
export interface Sudoku extends Labels {
  family: "sudoku";
  givens: string;
  box?: number[];
  boards?: string[];
  diagonals?: boolean;
}

/** The `page` has rows of . and #, and a shape has rows of x and . */
export interface Packing extends Labels {
  family: "packing";
  page: string[];
  pieces: { shape: string[]; count?: number }[];
  turn?: boolean;
  flip?: boolean;
}

/** Each arrow's `cells` run from its tail to its head. */
export interface Arrows extends Labels {
  family: "arrows";
  width: number;
  height: number;
  arrows: { cells: string[]; heading: "up" | "down" | "left" | "right" }[];
}

/** Guests and their wishes, such as ["Ann", "beside", "Bo"]. */
export interface Seating extends Labels {
  family: "seating";
  guests: string[][];
  wishes?: string[][];
  table?: "row" | "round" | "facing";
  seats?: Record<string, string[]>;
  relations?: Record<string, string[][]>;
  start?: Record<string, string>;
  par?: number;
}

/** Your own rules: the record that docs/own-rules.md describes. */
export interface Model extends Labels {
  family: "model";
  variables: Record<string, unknown>;
  [key: string]: unknown;
}

/** Any family, with whatever keys a file could have for it. The service reads them. */
export interface AnyRecord extends Labels {
  family: string;
  [key: string]: unknown;
}

export type Puzzle = StarBattle | Takuzu | Zip | Sudoku | Packing | Arrows | Seating | Model | AnyRecord;

/** `boards` is one board, or a list of boards that share a solution. */
export function starBattle(boards: string | string[], stars = 1): StarBattle {
  return { family: "star_battle", boards: [boards].flat(), stars };
}

export const model = (record: Pick<Model, "variables"> & Record<string, unknown>): Model => ({ ...record, family: "model" });

// The keys of each family's own message. Those without any hold JSON.
const KEYS: Record<string, string[] | null> = {
  star_battle: ["boards", "stars", "givens"],
  takuzu: ["width", "height", "givens", "signs", "distinct_lines"],
  zip: ["width", "height", "numbers", "walls", "voids"],
  sudoku: ["givens", "box", "boards", "diagonals"],
  packing: ["page", "pieces", "turn", "flip"],
  arrows: ["width", "height", "arrows"],
  seating: null,
  model: null,
};

const isText = (value: unknown) => [value].flat().every((part) => typeof part === "string");
const isPlain = (key: string, value: unknown) =>
  key === "givens" ? typeof value === "string" : Array.isArray(value) ? isText(value) : typeof value !== "string" && typeof value !== "object";
const QUICK = ["star_battle", "takuzu", "zip", "sudoku"];

const camelCase = (key: string) => key.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

export function toMessage(puzzle: Puzzle): Message {
  if (typeof puzzle !== "object" || puzzle === null || Array.isArray(puzzle) || puzzle instanceof Promise) {
    throw invalid("a puzzle is one object with a family; use parse() for a text or a link, and checkMany() for a list");
  }
  const { name, solution, warnings, extras, ...record } = puzzle;
  const { family, ...rules } = record;
  const entries = Object.entries(rules);
  // Its own message is the quicker way, but protobuf would drop an unknown key in silence, and with it perhaps a rule.
  const fits = QUICK.includes(family) && entries.every(([key, value]) => KEYS[family]!.includes(key) && isPlain(key, value));
  if (!fits) return { record: JSON.stringify(record), answer: solution };
  return { [camelCase(family)]: Object.fromEntries(entries.map(([key, value]) => [camelCase(key), value])), answer: solution };
}

export function fromMessage(message: Received): Puzzle {
  const parts = message as unknown as Record<string, Record<string, unknown> | undefined>;
  if (message.record) return { ...JSON.parse(message.record), ...(message.answer && { solution: message.answer }) };
  const family = Object.keys(KEYS).find((name) => parts[camelCase(name)])!;
  const fields = parts[camelCase(family)]!;
  const stated = KEYS[family]?.map((key) => [key, fields[camelCase(key)]]).filter(([, value]) => !isEmpty(value));
  const rules = stated ? Object.fromEntries(stated) : JSON.parse(fields.json as string);
  return { family, ...rules, ...(message.answer && { solution: message.answer }) };
}

const isEmpty = (value: unknown) => value === undefined || value === "" || (Array.isArray(value) && !value.length);

/** As a line of a JSON Lines book. */
export function toLine({ warnings, extras, ...record }: Puzzle): string {
  return JSON.stringify({ ...extras, ...record });
}
