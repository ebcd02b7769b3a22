import { main } from "./commands/action/main.js";
import { runAsProcess } from "./entry.js";

runAsProcess(main);
