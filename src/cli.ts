import { main } from "./commands/program.js";
import { runAsProcess } from "./entry.js";

runAsProcess((host) => main(process.argv.slice(2), host));
