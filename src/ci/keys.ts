import type { Env } from "../host.js";

/** A job that is denied secrets has none. Its program may then crash for want of a key, which is no regression. */
export function hasAnyKey(env: Env): boolean {
  return Object.entries(env).some(([name, value]) => name.endsWith("_API_KEY") && value);
}
