import { explainCrash } from "./commands/crash.js";
import { type Host, processHost } from "./host.js";

/** Runs an entry's work as this process. Neither a crash nor an idle event loop may read as a pass or a broken case. */
export function runAsProcess(main: (host: Host) => Promise<number>): void {
  const host = processHost();
  process.exitCode = 3;
  process.on("uncaughtException", (error) => {
    host.stderr.write(`${explainCrash(error, host).message}\n`);
    process.exit(3);
  });
  void main(host).then((code) => {
    process.exitCode = code;
  });
}
