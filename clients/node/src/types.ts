// The options and the results. They are derived from the proto, so its comments document their fields.

import type { Attempt__Output } from "../generated/starcert/v1/Attempt.js";
import type { Audit__Output } from "../generated/starcert/v1/Audit.js";
import type { AuditOptions as AuditMessage } from "../generated/starcert/v1/AuditOptions.js";
import type { CertifyOptions as CertifyMessage } from "../generated/starcert/v1/CertifyOptions.js";
import type { CheckBookOptions } from "../generated/starcert/v1/CheckBookOptions.js";
import type { CheckBookResponse__Output } from "../generated/starcert/v1/CheckBookResponse.js";
import type { CheckOptions as CheckMessage } from "../generated/starcert/v1/CheckOptions.js";
import type { GenerateOptions as GenerateMessage } from "../generated/starcert/v1/GenerateOptions.js";
import type { Grade__Output } from "../generated/starcert/v1/Grade.js";
import type { GradeOptions as GradeMessage } from "../generated/starcert/v1/GradeOptions.js";
import type { Hint__Output } from "../generated/starcert/v1/Hint.js";
import type { Puzzle__Output } from "../generated/starcert/v1/Puzzle.js";
import type { ReadOptions as ReadMessage } from "../generated/starcert/v1/ReadOptions.js";
import type { Result__Output } from "../generated/starcert/v1/Result.js";
import type { Row__Output } from "../generated/starcert/v1/Row.js";
import type { SampleOptions as SampleMessage } from "../generated/starcert/v1/SampleOptions.js";
import type { Verification__Output } from "../generated/starcert/v1/Verification.js";
import type { Puzzle } from "./puzzles.js";

export type Verdict = "none" | "unique" | "multiple" | "unknown" | "invalid";
export type Engine = "auto" | "enumerator" | "sat" | "cp" | "all";

/** A message as `plain` leaves it. */
type Plain<Value> = Value extends "VERDICT_UNSPECIFIED"
  ? null
  : Value extends `VERDICT_${infer Name}`
    ? Lowercase<Name>
    : Value extends Puzzle__Output
      ? Puzzle
      : Value extends object
        ? { [Key in keyof Value]: Plain<Value[Key]> }
        : Value;

/** Only a certificate that is not valid lacks a verdict. */
type Decided<Message> = Omit<Plain<Message>, "verdict"> & { verdict: Verdict };

/** A message's fields, without those named, and without the markers that protobuf adds for optional ones. */
type Fields<Message, Without extends string = never> = Omit<Message, Without | `_${string}`>;

export type CheckOptions = Fields<CheckMessage, "engine" | "asText"> & { engine?: Engine };
export type CertifyOptions = Fields<CertifyMessage, "engine" | "asText"> & { engine?: "auto" | "all" };
export type SampleOptions = Fields<SampleMessage, "asText">;
export type AuditOptions = Fields<AuditMessage>;
export type GradeOptions = Fields<GradeMessage>;
export type GenerateOptions = Fields<GenerateMessage, "puzzle"> & { puzzle?: Puzzle };
export type ReadOptions = Fields<ReadMessage>;
export type BookOptions = Fields<CheckBookOptions, "reading"> & ReadOptions;

export interface VerifyOptions {
  /** The certificate must be about this puzzle. */
  puzzle?: Puzzle;
  /** It must be signed with one of these Ed25519 public keys, in PEM form. */
  trustedKeys?: string[];
}

export interface Result extends Omit<Decided<Result__Output>, "packed" | "stoppedBy" | "needed" | "certificate" | "assignments"> {
  /** The solution of a unique puzzle. */
  solution: string | null;
  /** The count is exact if this is "exhausted". It is null for an invalid puzzle. */
  stoppedBy: "exhausted" | "cap" | "budget" | null;
  /** With the option `needed`: for each board or clue, whether uniqueness needs it, or null if the budget ran out. */
  needed: (boolean | null)[];
  /** From `certify`: the text of the certificate's file, or "" if none could be issued. */
  certificate: string;
  /** For a model or a seating: each listed solution as an object from a variable or a guest to its value. */
  assignments: Record<string, string | number>[];
}

export type Verification = Plain<Verification__Output>;
export type Audit = Decided<Audit__Output>;
export type Grade = Decided<Grade__Output>;
export type Hint = Decided<Hint__Output>;
export type Attempt = Plain<Attempt__Output>;
export type Row = Plain<Row__Output>;
export type BookReport = Plain<CheckBookResponse__Output>;
