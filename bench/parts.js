// Each command, report, target and grader, on a small and a large suite, as a ratio to a plain run of that size.
// Usage: node bench/parts.js [commands] [targets] [graders]
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { startModels } from "../test/stand-ins/models.js";
import { GRADER_WORKLOADS } from "./graders.js";
import { CLI, folderWith, medians, seconds, showRatio } from "./measure.js";
import { printTable } from "./table.js";
import { TARGET_WORKLOADS } from "./targets.js";
import { jsonLines, recorded } from "./workloads.js";

const roundsFor = (size) => (size > 20 ? 1 : 3);
const noflip = (options, ...args) => seconds([CLI, ...args], options);

/** One case in a hundred, and at least one, breaks and is rerun. */
async function commands(size) {
  const files = recorded(size);
  const cwd = folderWith(files);
  await noflip({ cwd }, "baseline");
  const plain = await medians(
    {
      run: () => noflip({ cwd }, "run"),
      validate: () => noflip({ cwd }, "validate"),
      baseline: () => noflip({ cwd }, "baseline"),
    },
    3,
  );
  const lines = files["evals/bench/outputs.jsonl"]
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const broken = lines.flatMap((line, index) =>
    index % 100 ? line : Array(2).fill({ ...line, output: "Soon." }),
  );
  writeFileSync(join(cwd, "evals/bench/outputs.jsonl"), jsonLines(broken));
  const shards = [1, 2, 3, 4].map((index) => `shard-${index}.json`);
  for (const [at, file] of shards.entries()) {
    await noflip({ cwd, exit: 0 }, "run", "--shard", `${at + 1}/4`, "--out", file).catch((error) => {
      if (!error.message.includes("exited 1")) throw error;
    });
  }
  const red =
    (...args) =>
    () =>
      noflip({ cwd, exit: 1 }, ...args);
  const reports = ["--markdown", "--junit", "--html"].map((flag) => [
    `run ${flag}`,
    red("run", flag, "report"),
  ]);
  const failing = {
    "run, with reruns": red("run"),
    "run --json": red("run", "--json"),
    ...Object.fromEntries(reports),
    compare: red("compare", ".noflip/baseline.json", ".noflip/run.json"),
    "merge of 4": red("merge", ...shards, "--out", "merged.json"),
  };
  return { ...plain, ...(await medians(failing, 3)) };
}

async function targets(size) {
  const models = await startModels(undefined, { keep: false });
  const times = {};
  for (const [name, write] of Object.entries(TARGET_WORKLOADS)) {
    const cwd = folderWith();
    const { env, close } = await write(cwd, size, models);
    Object.assign(times, await medians({ [name]: () => noflip({ cwd, env }, "run") }, roundsFor(size)));
    await close?.();
  }
  await models.close();
  return times;
}

async function graders(size) {
  const times = {};
  for (const [name, make] of Object.entries(GRADER_WORKLOADS)) {
    const { grader, cases, lines, files } = make(size);
    const suite = { target: { recorded: "outputs.jsonl" }, graders: { grader }, cases: "cases.jsonl" };
    const cwd = folderWith({
      "suite.yaml": JSON.stringify(suite),
      "cases.jsonl": jsonLines(cases),
      "outputs.jsonl": jsonLines(lines),
      ...files,
    });
    Object.assign(
      times,
      await medians({ [name]: () => noflip({ cwd, env: process.env }, "run", ".") }, roundsFor(size)),
    );
  }
  return times;
}

const PARTS = { commands: [commands, 20_000], targets: [targets, 2000], graders: [graders, 2000] };
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) {
  const [measure, large] = PARTS[name];
  const columns = [await measure(20), await measure(large)];
  const rows = Object.keys(columns[0]).map((key) => [
    key,
    ...columns.map((times) => showRatio(times[key], Object.values(times)[0])),
  ]);
  printTable([name, "20 cases", `${large.toLocaleString("en-US")} cases`], rows);
}
