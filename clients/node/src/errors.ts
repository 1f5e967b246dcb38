import { type ServiceError, status } from "@grpc/grpc-js";

/** Whatever a call throws. */
export class StarcertError extends Error {
  override readonly name = "StarcertError";

  /** `code` is a gRPC status in lower case, such as "invalid_argument" or "unavailable". */
  constructor(
    message: string,
    readonly code: string,
    cause?: unknown,
  ) {
    super(message, cause ? { cause } : undefined);
  }
}

export const invalid = (message: string, cause?: unknown) => new StarcertError(message, "invalid_argument", cause);

export const fromGrpc = (error: ServiceError) => new StarcertError(error.details, status[error.code].toLowerCase(), error);
