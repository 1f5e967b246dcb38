// A typed client of the starcert service. Its types are generated from the proto.

import { fileURLToPath } from "node:url";
import * as grpc from "@grpc/grpc-js";
import { loadSync } from "@grpc/proto-loader";

import type { ProtoGrpcType } from "../generated/certifier.js";
import type { AuditOptions } from "../generated/starcert/v1/AuditOptions.js";
import type { CertifierClient, CertifierDefinition } from "../generated/starcert/v1/Certifier.js";
import type { CertifyOptions } from "../generated/starcert/v1/CertifyOptions.js";
import type { CheckOptions } from "../generated/starcert/v1/CheckOptions.js";
import type { GenerateOptions } from "../generated/starcert/v1/GenerateOptions.js";
import type { GradeOptions } from "../generated/starcert/v1/GradeOptions.js";
import type { Puzzle } from "../generated/starcert/v1/Puzzle.js";
import type { Result__Output as Result } from "../generated/starcert/v1/Result.js";
import type { SampleOptions } from "../generated/starcert/v1/SampleOptions.js";
import type { VerifyOptions } from "../generated/starcert/v1/VerifyOptions.js";

export type { Puzzle, Result };

export interface Settings {
  token?: string;
  /** For TLS: `grpc.credentials.createSsl(...)`. Without them, use loopback or a network that you trust. */
  credentials?: grpc.ChannelCredentials;
  timeoutMs?: number;
}

const definition = loadSync("starcert_proto/v1/certifier.proto", {
  includeDirs: [fileURLToPath(new URL("..", import.meta.url))],
  longs: Number,
  enums: String,
  defaults: true,
  oneofs: true,
});
const { Certifier } = (grpc.loadPackageDefinition(definition) as unknown as ProtoGrpcType).starcert.v1;

// No call has side effects, so any may be repeated.
const retryPolicy = {
  maxAttempts: 5,
  initialBackoff: "0.1s",
  maxBackoff: "2s",
  backoffMultiplier: 2,
  retryableStatusCodes: ["UNAVAILABLE"],
};
const serviceConfig = {
  loadBalancingConfig: [{ round_robin: {} }],
  methodConfig: [{ name: [{ service: "starcert.v1.Certifier" }], retryPolicy }],
};

const LOOPBACK = /^(unix:|(dns:(\/\/\/)?|ipv[46]:)?(localhost|127(\.\d+){3}|\[::1\])(:\d+)?(,|$))/i;

export const starBattle = (boards: string[], stars = 1): Puzzle => ({ starBattle: { boards, stars } });

/** Your own rules, as the record that docs/own-rules.md describes. */
export const model = (record: object): Puzzle => ({ model: { json: JSON.stringify(record) } });

/** Each listed solution of a model, as an object from every shown variable to its value. */
export function assignments(result: Result): Record<string, string | number>[] {
  return result.assignments.map(({ fields }) =>
    Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, value.stringValue ?? value.numberValue!])),
  );
}

type Unary<Response> = (metadata: grpc.Metadata, options: grpc.CallOptions, done: grpc.requestCallback<Response>) => void;

export class Starcert {
  readonly #stub: CertifierClient;
  readonly #metadata = new grpc.Metadata();
  readonly #timeoutMs: number;

  constructor(address: string, { token, credentials, timeoutMs = Infinity }: Settings = {}) {
    this.#stub = new Certifier(address, credentials ?? grpc.credentials.createInsecure(), {
      "grpc.service_config": JSON.stringify(serviceConfig),
      "grpc.max_receive_message_length": 64 * 2 ** 20,
      "grpc.enable_http_proxy": LOOPBACK.test(address) ? 0 : 1,
      "grpc.dns_min_time_between_resolutions_ms": 500, // not 30 s, which a rolling update would outlast
    });
    if (token) this.#metadata.set("authorization", `Bearer ${token}`);
    this.#timeoutMs = timeoutMs;
  }

  #ask<Response>(call: Unary<Response>): Promise<Response> {
    const options = { deadline: Date.now() + this.#timeoutMs };
    return new Promise((resolve, reject) => call(this.#metadata, options, (error, response) => (error ? reject(error) : resolve(response!))));
  }

  async check(puzzle: Puzzle, options: CheckOptions = {}): Promise<Result> {
    const request = { puzzle, options: { asText: true, ...options } };
    return (await this.#ask<Answer<"Check">>((...rest) => this.#stub.Check(request, ...rest))).result!;
  }

  async checkMany(puzzles: Puzzle[], options: CheckOptions = {}): Promise<Result[]> {
    const results: Result[] = [];
    for (let at = 0; at < puzzles.length; at += 1000) {
      const request = { puzzles: puzzles.slice(at, at + 1000), options: { asText: true, ...options } };
      results.push(...(await this.#ask<Answer<"CheckBatch">>((...rest) => this.#stub.CheckBatch(request, ...rest))).results);
    }
    return results;
  }

  async sample(puzzle: Puzzle, options: SampleOptions = {}): Promise<Result> {
    const request = { puzzle, options: { asText: true, ...options } };
    return (await this.#ask<Answer<"Sample">>((...rest) => this.#stub.Sample(request, ...rest))).result!;
  }

  async certify(puzzles: Puzzle[], options: CertifyOptions = {}): Promise<Result[]> {
    const request = { puzzles, options: { asText: true, ...options } };
    return (await this.#ask<Answer<"Certify">>((...rest) => this.#stub.Certify(request, ...rest))).results;
  }

  async verify(certificates: Uint8Array[], options: VerifyOptions = {}) {
    return (await this.#ask<Answer<"Verify">>((...rest) => this.#stub.Verify({ certificates, options }, ...rest))).results;
  }

  async audit(puzzles: Puzzle[], options: AuditOptions = {}) {
    return (await this.#ask<Answer<"Audit">>((...rest) => this.#stub.Audit({ puzzles, options }, ...rest))).results;
  }

  async grade(puzzles: Puzzle[], options: GradeOptions = {}) {
    return (await this.#ask<Answer<"Grade">>((...rest) => this.#stub.Grade({ puzzles, options }, ...rest))).results;
  }

  async hint(puzzle: Puzzle, options: GradeOptions = {}) {
    return (await this.#ask<Answer<"Hint">>((...rest) => this.#stub.Hint({ puzzles: [puzzle], options }, ...rest))).results[0];
  }

  /** One attempt for each seed: a puzzle with its answer and grade, or a `failure`. */
  async generate(seeds: number[], options: GenerateOptions) {
    return (await this.#ask<Answer<"Generate">>((...rest) => this.#stub.Generate({ seeds, options }, ...rest))).results;
  }

  close(): void {
    this.#stub.close();
  }
}

type Answer<Name extends keyof CertifierDefinition> = ReturnType<CertifierDefinition[Name]["responseDeserialize"]>;
