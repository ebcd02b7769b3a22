import { hash } from "node:crypto";
import { stringify } from "safe-stable-stringify";

/** Equal for equal values, whatever the order of their keys. */
export function fingerprint(value: unknown): string {
  return digest(stringify(value) ?? "");
}

/** 96 bits of SHA-256. */
export function digest(content: string | Uint8Array): string {
  return hash("sha256", content, "base64url").slice(0, 16);
}
