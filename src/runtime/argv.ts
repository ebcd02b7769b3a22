import type { Site } from "../suite/site.js";

/** Refuses a command that could never start, and pins the files among its arguments. `keys` lead to it. */
export function prepareArgv(argv: readonly string[], site: Site, ...keys: string[]): void {
  const [program = ""] = argv;
  if (program.trim() === "" || argv.some((each) => each.includes("\0")) || /^[^/\\]*\s/.test(program)) {
    throw site.place
      .at(...keys)
      .error(
        `"${program}" is not the name of a program`,
        "No shell splits it: list each word, as in [python3, app.py].",
      );
  }
  site.pinArguments(argv);
}
