// Tests a request against the proto. Protobuf's own encoder drops a misspelt key and coerces a wrong value, in silence.

import { invalid } from "./errors.js";

interface Field {
  name: string;
  label: string;
  type: string;
  typeName: string;
}

/** A message's descriptor. An enum's has `value` instead. */
export interface MessageType {
  field: Field[];
  value?: { name: string }[];
}

type Lookup = (name: string) => MessageType;

const isWhole = (most: number) => (value: unknown) => Number.isInteger(value) && (value as number) >= 0 && (value as number) <= most;
const SCALARS: Record<string, [string, (value: unknown) => boolean]> = {
  TYPE_STRING: ["a string", (value) => typeof value === "string"],
  TYPE_BOOL: ["true or false", (value) => typeof value === "boolean"],
  TYPE_BYTES: ["bytes", (value) => value instanceof Uint8Array],
  TYPE_UINT32: ["a whole number", isWhole(2 ** 32 - 1)],
  TYPE_UINT64: ["a whole number", isWhole(Number.MAX_SAFE_INTEGER)],
};

/** Throws a StarcertError that names the first key that doesn't fit. */
export function requireFit(message: unknown, typeName: string, lookUp: Lookup, path = ""): void {
  if (typeof message !== "object" || message === null) throw invalid(`${path} must be an object`);
  const { field: fields } = lookUp(typeName);
  for (const [key, value] of Object.entries(message)) {
    if (value === undefined || value === null) continue;
    const place = path ? `${path}.${key}` : key;
    const field = fields.find(({ name }) => name === key);
    if (!field) throw invalid(`there is no ${place}; there are ${fields.map(({ name }) => name).join(", ")}`);
    if (field.label !== "LABEL_REPEATED") requireValue(value, field, lookUp, place);
    else if (Array.isArray(value)) value.forEach((item, at) => requireValue(item, field, lookUp, `${place}[${at}]`));
    else throw invalid(`${place} must be an array`);
  }
}

function requireValue(value: unknown, field: Field, lookUp: Lookup, place: string): void {
  if (field.type === "TYPE_MESSAGE") return requireFit(value, field.typeName, lookUp, place);
  if (field.type === "TYPE_ENUM") {
    if (!lookUp(field.typeName).value?.some(({ name }) => name === value)) throw invalid(`${place} has no such value`);
    return;
  }
  const [wanted, fits] = SCALARS[field.type];
  if (!fits(value)) throw invalid(`${place} must be ${wanted}`);
}
