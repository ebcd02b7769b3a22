import { InputError } from "../errors.js";
import type { Define } from "./options.js";

export const define: Define = (command) => {
  command.description("not built yet").action(() => {
    throw new InputError("this command is not built yet", "Use another command.");
  });
};
