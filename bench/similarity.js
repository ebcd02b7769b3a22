// Times `similarity` with the default model, which must be in the cache, beside another build of noflip.
//   node bench/similarity.js [--cases 2000] [--against other/dist]
import { spawnSync } from "node:child_process";
import { symlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { GRADER_WORKLOADS } from "./graders.js";
import { folderWith, showRatio, showSeconds } from "./measure.js";
import { printTable } from "./table.js";

const { values: flags } = parseArgs({
  options: { cases: { type: "string", default: "2000" }, against: { type: "string" } },
});
const CACHE =
  process.env.NOFLIP_CACHE_DIR ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "noflip");
const { grader, cases, lines } = GRADER_WORKLOADS.similarity(Number(flags.cases));
const jsonLines = (rows) => rows.map((row) => JSON.stringify(row)).join("\n");

/** The three runs of a suite's life, in order, in seconds. */
function measure(dist) {
  const cwd = folderWith({
    "evals/s/suite.yaml": JSON.stringify({
      target: { recorded: "outputs.jsonl" },
      graders: { grader },
      cases: "cases.jsonl",
    }),
    "evals/s/cases.jsonl": jsonLines(cases),
  });
  const cache = folderWith();
  symlinkSync(join(CACHE, "models"), join(cache, "models"));
  const time = (command, outputs) => {
    writeFileSync(join(cwd, "evals/s/outputs.jsonl"), jsonLines(outputs));
    const env = { PATH: process.env.PATH, NOFLIP_CACHE_DIR: cache, HF_HUB_OFFLINE: "1" };
    const started = performance.now();
    const args = [join(dist, "cli.js"), command];
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, env, encoding: "utf8" });
    if (status !== 0) throw new Error(`${command} exited ${status}:\n${stdout}${stderr}`);
    return (performance.now() - started) / 1000;
  };
  const reworded = lines.map((line) => ({ ...line, output: line.output.replace("Thanks", "Cheers") }));
  return {
    "the first baseline": time("baseline", lines),
    "every answer changed": time("run", reworded),
    "no answer changed": time("run", lines),
  };
}

const ours = measure(resolve(import.meta.dirname, "..", process.env.NOFLIP_DIST ?? "dist"));
const theirs = flags.against && measure(resolve(flags.against));
printTable(
  [`${flags.cases} cases`, ...(theirs ? [flags.against] : []), "this build"],
  Object.entries(ours).map(([name, time]) =>
    theirs ? [name, showSeconds(theirs[name]), showRatio(time, theirs[name])] : [name, showSeconds(time)],
  ),
);
