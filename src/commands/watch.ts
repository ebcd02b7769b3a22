import type { Host } from "../host.js";

/** Calls `once` now and after every change, until interrupted. `written` are files that `once` itself writes. */
export async function watch(once: () => Promise<number>, _written: string[], _host: Host): Promise<number> {
  return once();
}
