import type { Command } from "commander";
import { writeAtomically } from "../files/write.js";
import { type Comparison, EXIT_CODES } from "../gate/comparison.js";
import type { Host } from "../host.js";

export interface ReportFlags {
  json?: boolean;
  junit?: string;
  markdown?: string;
  html?: string;
}

export function addReportFlags(command: Command): Command {
  return command
    .option("--json", "print one JSON object, and nothing else, on stdout")
    .option("--junit <FILE>", "also write a JUnit report")
    .option("--markdown <FILE>", "also write a Markdown report")
    .option("--html <FILE>", "also write the comparison as one HTML file");
}

/** Shows a comparison in every form asked for, and gives its exit code. */
export async function present(comparison: Comparison, flags: ReportFlags, host: Host): Promise<number> {
  if (!flags.json)
    host.stdout.write((await import("../report/terminal.js")).renderTerminal(comparison, host));
  if (flags.junit)
    writeAtomically(host.cwd, flags.junit, (await import("../report/junit.js")).renderJunit(comparison));
  if (flags.markdown)
    writeAtomically(
      host.cwd,
      flags.markdown,
      (await import("../report/markdown.js")).renderMarkdown(comparison),
    );
  if (flags.html)
    writeAtomically(host.cwd, flags.html, await (await import("../report/html.js")).renderHtml(comparison));
  // Last, so that a report that cannot be written leaves the error as the one object on stdout.
  if (flags.json) host.stdout.write((await import("../report/json.js")).renderJson(comparison));
  return EXIT_CODES[comparison.verdict];
}
