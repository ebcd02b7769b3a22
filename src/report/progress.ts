import type { Host } from "../host.js";
import type { Progress } from "../runtime/progress.js";
import { inert } from "./inert.js";

export function createProgress(host: Host): Progress {
  return {
    start() {},
    caseDone() {},
    download() {},
    stop() {},
    say: (text) => void host.stderr.write(`${inert(text)}\n`),
  };
}
