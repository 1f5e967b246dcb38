// Carries requests to a server: the channel, the token, the deadline, waiting when it is busy, and splitting batches.

import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import * as grpc from "@grpc/grpc-js";
import { loadSync } from "@grpc/proto-loader";

import type { ProtoGrpcType } from "../generated/certifier.js";
import type { CertifierClient, CertifierDefinition } from "../generated/starcert/v1/Certifier.js";
import { StarcertError, fromGrpc, invalid } from "./errors.js";
import { type MessageType, requireFit } from "./fitting.js";

export interface Settings {
  token?: string;
  /** For TLS: `grpc.credentials.createSsl(...)`. Without them, use loopback or a network that you trust. */
  credentials?: grpc.ChannelCredentials;
  /** For each request, of which a large batch has several. */
  timeoutMs?: number;
}

type Name = Exclude<keyof CertifierDefinition & keyof CertifierClient, "CheckStream">;
type Request<Call extends Name> = Parameters<CertifierDefinition[Call]["requestSerialize"]>[0];
type Response<Call extends Name> = ReturnType<CertifierDefinition[Call]["responseDeserialize"]>;

const definition = loadSync("starcert_proto/v1/certifier.proto", {
  includeDirs: [fileURLToPath(new URL("..", import.meta.url))],
  longs: Number,
  enums: String,
  defaults: true,
});
const { Certifier } = (grpc.loadPackageDefinition(definition) as unknown as ProtoGrpcType).starcert.v1;
const messageNamed = (name: string) => (definition[`starcert.v1.${name}`] as { type: MessageType }).type;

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
const BUSY_RETRIES = 30;

/** The server attaches a RetryInfo to a refusal if waiting will help. */
function isBusy(error: grpc.ServiceError): boolean {
  return error.metadata?.get("grpc-status-details-bin").some((details) => details.includes("google.rpc.RetryInfo"));
}

export class Connection {
  readonly #stub: CertifierClient;
  readonly #metadata = new grpc.Metadata();
  readonly #timeoutMs: number;

  constructor(address: string, { token, credentials, timeoutMs = Infinity }: Settings) {
    this.#stub = new Certifier(address, credentials ?? grpc.credentials.createInsecure(), {
      "grpc.service_config": JSON.stringify(serviceConfig),
      "grpc.max_receive_message_length": 64 * 2 ** 20,
      "grpc.enable_http_proxy": LOOPBACK.test(address) ? 0 : 1,
      "grpc.dns_min_time_between_resolutions_ms": 500, // not 30 s, which a rolling update would outlast
    });
    if (token) this.#metadata.set("authorization", `Bearer ${token}`);
    this.#timeoutMs = timeoutMs;
  }

  async ask<Call extends Name>(name: Call, request: Request<Call>): Promise<Response<Call>> {
    requireFit(request, `${name}Request`, messageNamed);
    const deadline = Date.now() + this.#timeoutMs;
    for (let retries = 0; ; retries++) {
      try {
        return await this.#send(name, request, deadline);
      } catch (caught) {
        const error = caught as grpc.ServiceError;
        if (error.code === undefined) throw invalid(error.message, error); // such as a call after `close`
        if (!isBusy(error) || retries === BUSY_RETRIES) throw fromGrpc(error);
        await sleep(Math.min(2000, 100 * 1.5 ** retries) * (0.5 + Math.random()));
      }
    }
  }

  #send<Call extends Name>(name: Call, request: Request<Call>, deadline: number): Promise<Response<Call>> {
    const method = this.#stub[name as Name] as (...parts: unknown[]) => void;
    return new Promise((resolve, reject) => {
      const done: grpc.requestCallback<Response<Call>> = (error, response) => (error ? reject(error) : resolve(response!));
      method.call(this.#stub, request, this.#metadata, { deadline }, done);
    });
  }

  close(): void {
    this.#stub.close();
  }
}

/** An answer for each item. A batch that the server finds too large is halved, and so are those after it. */
export async function inBatches<Item, Answer>(
  items: readonly Item[],
  largest: number,
  ask: (batch: Item[]) => Promise<Answer[]>,
): Promise<Answer[]> {
  const answers: Answer[] = [];
  let size = largest;
  while (answers.length < items.length) {
    const batch = items.slice(answers.length, answers.length + size);
    try {
      const answered = await ask(batch);
      if (answered.length !== batch.length) throw new StarcertError("the server did not answer every item", "internal");
      answers.push(...answered);
    } catch (error) {
      const isTooLarge = error instanceof StarcertError && error.code === "resource_exhausted";
      if (!isTooLarge || batch.length === 1) throw error;
      size = Math.ceil(batch.length / 2);
    }
  }
  return answers;
}
