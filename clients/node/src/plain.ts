// The proto's messages as values that survive JSON.stringify, and that a test can compare.

import type { Puzzle__Output } from "../generated/starcert/v1/Puzzle.js";
import type { Result__Output } from "../generated/starcert/v1/Result.js";
import { type Puzzle, fromMessage } from "./puzzles.js";
import type { Result } from "./types.js";

const MAPS = ["extras", "techniques", "verdicts"]; // whose keys are data, and may be spelt like any field
const NEEDS = { NEED_NEEDED: true, NEED_REDUNDANT: false, NEED_UNSPECIFIED: null };

/** "unique" for VERDICT_UNIQUE. */
function enumValue(name: string): string | null {
  const word = name.slice(name.lastIndexOf("_") + 1).toLowerCase();
  return word === "unspecified" ? null : word;
}

function field(key: string, value: unknown): unknown {
  if (value === null || MAPS.includes(key)) return value;
  if (key === "verdict") return enumValue(value as string);
  if (key === "puzzle") return fromMessage(value as Puzzle__Output);
  return plain(value);
}

/** The caller states the type, which is `Plain` of the message's. */
export function plain<Value>(message: unknown): Value {
  if (Array.isArray(message)) return message.map(plain) as Value;
  if (typeof message !== "object" || message === null) return message as Value;
  return Object.fromEntries(Object.entries(message).map(([key, value]) => [key, field(key, value)])) as Value;
}

export function plainResult(message: Result__Output, puzzle: Puzzle): Result {
  const { packed, stoppedBy, needed, certificate, assignments, ...rest } = message;
  const result = plain<Result>(rest);
  return {
    ...result,
    solution: result.verdict === "unique" ? (result.solutions[0] ?? null) : null,
    stoppedBy: enumValue(stoppedBy) as Result["stoppedBy"],
    warnings: [...(puzzle.warnings ?? []), ...result.warnings],
    needed: needed.map((need) => NEEDS[need]),
    certificate: certificate.toString(),
    assignments: assignments.map(({ fields }) =>
      Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, value.stringValue ?? value.numberValue!])),
    ),
  };
}
