import { hash } from "node:crypto";
import { stringify } from "safe-stable-stringify";

/** Equal for equal values, whatever the order of their keys. `beside` is another fingerprint to take in. */
export function fingerprint(value: unknown, beside = ""): string {
  return digest(`${stringify(value) ?? ""}${beside}`);
}

/** 96 bits of SHA-256. */
export function digest(content: string | Uint8Array): string {
  return hash("sha256", content, "base64url").slice(0, 16);
}
