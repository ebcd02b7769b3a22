import { explainCrash } from "./commands/crash.js";
import { main } from "./commands/program.js";
import { processHost } from "./host.js";

const host = processHost();
// Node would exit 1 here, which means that a case broke.
process.on("uncaughtException", (error) => {
  const { message, code } = explainCrash(error, host);
  host.stderr.write(`${message}\n`);
  process.exit(code);
});
// If the event loop ever runs dry before there is a verdict, that must not read as a pass.
process.exitCode = 3;
void main(process.argv.slice(2), host).then((code) => {
  process.exitCode = code;
});
