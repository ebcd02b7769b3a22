import { main } from "./commands/action/main.js";
import { explainCrash } from "./commands/crash.js";
import { processHost } from "./host.js";

const host = processHost();
// Neither a crash nor an event loop that runs dry may read as a pass, or as a broken case.
process.exitCode = 3;
process.on("uncaughtException", (error) => {
  host.stdout.write(`${explainCrash(error, host).message}\n`);
  process.exit(3);
});
void main(host).then((code) => {
  process.exitCode = code;
});
