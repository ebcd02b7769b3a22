// What capture saves, and what it costs. Usage: node bench/capture.js [week] [relay] [replay] [--cases N]
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { startModels } from "../test/stand-ins/models.js";
import { readStored } from "../test/support/stored.js";
import { CLI, folderWith, medians, seconds, showRatio, showSeconds } from "./measure.js";
import { printTable } from "./table.js";
import { jsonLines } from "./workloads.js";

const AGENT = join(import.meta.dirname, "bare/agent.js");
const { values: flags, positionals } = parseArgs({
  options: { cases: { type: "string" } },
  allowPositionals: true,
});
const lookUp = ({ results }) =>
  results.length > 0 ? "ok, shipped" : { toolCalls: [{ name: "get_order", args: {} }] };
const noflip = (options, ...args) => seconds([CLI, ...args], options);

function suiteFiles(folder, count, module, gate) {
  const suite = {
    target: { module, capture: true },
    graders: { ok: { type: "contains", all: ["ok"] } },
    cases: "cases.jsonl",
    gate,
  };
  const cases = Array.from({ length: count }, (_, at) => ({
    id: `c${at}`,
    input: `Where is order ${at} of ${folder}?`,
  }));
  return {
    [`${folder}/suite.yaml`]: JSON.stringify(suite),
    [`${folder}/cases.jsonl`]: jsonLines(cases),
    [`${folder}/prompt.md`]: "Look the order up.",
    [`${folder}/agent.mjs`]: `export { default } from ${JSON.stringify(AGENT)};`,
  };
}

/**
 * 150 pull requests over five days, each with three pushes, a merge queue and a push to main, and a refresh on each
 * of seven days. One in five edits the prompt of one package in five. Playing 757 runs would take hours, so each
 * kind of run is played and its calls are counted as often as the week has it.
 */
async function week(server) {
  const each = Number(flags.cases ?? 500) / 5;
  const packages = ["a", "b", "c", "d", "e"].map((name) => suiteFiles(`evals/${name}`, each, "agent.mjs"));
  const options = { cwd: folderWith(Object.assign({}, ...packages)), env: server.env };
  const calls = async (...args) => {
    const before = server.count;
    await noflip(options, ...args);
    return server.count - before;
  };
  await noflip(options, "baseline");
  const both = async (name, times, command, ...flags) => [
    name,
    times,
    await calls(command, "--fresh", ...flags),
    await calls(command, "--reuse", ...flags),
  ];
  const kept = ["--baseline", ".noflip/baseline.json", "--out", "next.json"];
  const rows = [
    await both("a run of a change that edits no prompt", 120 * 4, "run"),
    await both("its push to main", 120, "baseline", ...kept),
  ];
  writeFileSync(join(options.cwd, "evals/a/prompt.md"), "Look the order up, kindly.");
  rows.push(
    await both("a run of a change that edits one prompt", 30 * 4, "run"),
    await both("its push to main", 30, "baseline", ...kept),
  );
  const refresh = await calls("baseline");
  rows.push(["the daily refresh", 7, refresh, refresh]);
  const [fresh, reusing] = [2, 3].map((column) =>
    rows.reduce((total, row) => total + row[1] * row[column], 0),
  );
  printTable(
    ["", "times a week", "calls with `--fresh`", "calls by default"],
    [...rows, ["the week", "", fresh, `${reusing} (${(fresh / reusing).toFixed(1)}x fewer)`]],
  );
}

/** One call after another, timed by the program itself, with and without the relay between. */
async function relay(server) {
  const timer = `import answer from ${JSON.stringify(AGENT)};
    export default async (each) => { const from = performance.now(); await answer(each); return "ok " + (performance.now() - from) / 2; };`;
  const perCall = async (capture) => {
    const files = { ...suiteFiles("evals/a", 500, "timer.mjs"), "evals/a/timer.mjs": timer };
    files["evals/a/suite.yaml"] = files["evals/a/suite.yaml"].replace(
      '"capture":true',
      `"capture":${capture}`,
    );
    const cwd = folderWith(files);
    await noflip({ cwd, env: server.env }, "run", "--concurrency", "1");
    const times = readStored(join(cwd, ".noflip/run.json")).suites[0].cases.map(({ trials }) =>
      Number(trials[0].answer.output.slice(3)),
    );
    return times.sort((a, b) => a - b)[times.length >> 1];
  };
  const [direct, relayed] = [await perCall(false), await perCall(true)];
  printTable(
    ["a call, direct", "through the relay", "added"],
    [[direct, relayed, relayed - direct].map((ms) => `${ms.toFixed(2)} ms`)],
  );
}

/** The program's own time is against a model that answers at once. */
async function replay(server) {
  const count = Number(flags.cases ?? 1000);
  const options = { cwd: folderWith(suiteFiles("evals/a", count, "agent.mjs")), env: server.env };
  await noflip(options, "baseline");
  const alone = (atOnce) => () => seconds([AGENT, atOnce], { ...options, cwd: join(options.cwd, "evals/a") });
  const { replayed, ...own } = await medians(
    {
      "one case at a time": alone("1"),
      "eight at a time": alone("8"),
      replayed: () => noflip(options, "run", "--max-calls", "0"),
    },
    9,
  );
  printTable(
    [`${count} cases of two calls`, "the program alone", "replayed"],
    Object.entries(own).map(([how, time]) => [how, showSeconds(time), showRatio(replayed, time)]),
  );
}

const server = await startModels(lookUp, { keep: false });
const PARTS = { week, relay, replay };
for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) await PARTS[name](server);
await server.close();
