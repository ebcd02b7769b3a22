// Whole-process times with default settings, beside a bare script. docs/speed.md has the command.
// Usage: node bench/speed.js [--rows 1,4] [--no-action] [--against other/dist]
import { networkInterfaces } from "node:os";
import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { buildSync } from "esbuild";
import { startModels } from "../test/stand-ins/models.js";
import { createRepository } from "../test/support/action.js";
import { CLI, folderWith, medians, peakMib, seconds, showRatio, showSeconds } from "./measure.js";
import { printTable } from "./table.js";
import { live, liveReply, recorded } from "./workloads.js";

const DIST = dirname(CLI);
const BARE = join(import.meta.dirname, "bare");
const ROWS = [
  { work: "20 live cases, no latency", live: 20, rounds: 15 },
  { work: "1,000 live cases, 200 ms a call", live: 1000, server: { latencyMs: 200 }, rounds: 3 },
  // 600 calls, 16 at a time. A bare script would lose most of them, so the limit stands in its place.
  {
    work: "300 live cases, 200 ms, 16 in flight",
    live: 300,
    server: { latencyMs: 200, maxInFlight: 16 },
    limit: 7.5,
    rounds: 1,
  },
  { work: "10,000 recorded cases", recorded: 10_000, baseline: false, rounds: 9 },
  { work: "10,000 recorded cases against a baseline", recorded: 10_000, rounds: 9, peer: false },
  { work: "100,000 recorded cases against a baseline", recorded: 100_000, rounds: 3, peer: false },
];
const { values: flags } = parseArgs({
  options: { rows: { type: "string" }, "no-action": { type: "boolean" }, against: { type: "string" } },
});

const promptfoo = process.env.NOFLIP_PROMPTFOO;
if (promptfoo && Object.keys(networkInterfaces()).some((name) => name !== "lo")) {
  throw new Error(
    "promptfoo tries to send telemetry: run this in a network namespace that has only loopback",
  );
}

/** A build's CLI and Action, ready to be timed, each with a baseline that this same build recorded. */
async function ready(dist, row, servers) {
  const files = row.live ? live(row.live) : recorded(row.recorded);
  const [cli, cwd] = [join(dist, "cli.js"), folderWith(files)];
  if (row.baseline !== false) await seconds([cli, "baseline"], { cwd, env: servers.quick.env });
  const github = !flags["no-action"] && (await onGitHub(join(dist, "action.js"), files, row, servers));
  const options = { cwd, env: servers.server.env };
  return { options, github, cli: () => seconds([cli, "run"], options) };
}

async function compare(row, servers) {
  const builds = [await ready(resolve(flags.against), row, servers), await ready(DIST, row, servers)];
  const contenders = builds.flatMap(({ cli, github }) => (github ? [cli, () => github.run(seconds)] : [cli]));
  const times = Object.values(await medians(contenders, Math.max(3, row.rounds)));
  await Promise.all(builds.map(({ github }) => github && github.close()));
  const ours = times.splice(times.length / 2);
  return [row.work, ...times.flatMap((theirs, at) => [showSeconds(theirs), showRatio(ours[at], theirs)])];
}

async function measure(row, servers) {
  const { options, github, cli: warm } = await ready(DIST, row, servers);
  const [{ cwd }, { server }] = [options, servers];
  const script = join(BARE, row.live ? "live.js" : "recorded.js");
  const contenders = {
    cli: warm,
    cold: () => seconds([CLI, "run"], { cwd, env: { ...server.env, TMPDIR: folderWith() } }),
    ...(!row.limit && { bare: () => seconds([script], options) }),
  };
  if (github) contenders.action = () => github.run(seconds);
  if (github && !row.limit) {
    const bundle = asAction(script);
    contenders.bareAction = () => github.run(seconds, bundle);
  }
  const { cli, cold, bare = row.limit, action, bareAction } = await medians(contenders, row.rounds);
  const memory = [await peakMib([CLI, "run"], options), github && (await github.run(peakMib))];
  const peerEnv = {
    ...server.env,
    PROMPTFOO_CONFIG_DIR: folderWith(),
    PROMPTFOO_DISABLE_TELEMETRY: "1",
    PROMPTFOO_DISABLE_UPDATE: "1",
  };
  const peerRun = (...flags) =>
    promptfoo && row.peer !== false && seconds([promptfoo, "eval", ...flags], { cwd, env: peerEnv });
  const peer = await peerRun();
  const tuned = await peerRun(
    "--max-concurrency",
    String(row.server?.maxInFlight ?? 256),
    "--no-cache",
    "--no-write",
    "--no-table",
  );
  if (github) await github.close();
  const shown = [cli, cold, bareAction, action, peer, tuned].map((time) =>
    time ? showRatio(time, bare) : "",
  );
  const mib = memory.filter(Boolean).join(", ");
  return [row.work, `${showSeconds(bare)}${row.limit ? " (the limit)" : ""}`, ...shown, mib];
}

/** Jobs of a pull request, or for a row with no baseline, of the push that records the first. */
async function onGitHub(main, files, { baseline }, { quick, server }) {
  const repository = await createRepository(files, { secrets: server.env });
  if (baseline !== false) await repository.push({ main, env: quick.env });
  const pull = repository.open({ "README.md": "A change." });
  return {
    close: () => repository.close(),
    run(take, script) {
      if (baseline === false) {
        // Each round is the branch's first push. A later one would rebuild the baseline that it misses.
        repository.github.artifacts.length = repository.github.runs.length = 0;
        repository.pushed = {};
      }
      const event = baseline === false ? repository.onBranch("push") : repository.onPullRequest(pull);
      const job = repository.prepare(event);
      // A runner starts with no compile cache.
      return take([script ?? main], { ...job, env: { ...job.env, TMPDIR: folderWith() } });
    },
  };
}

/** Bundled and minified, as an Action is. */
function asAction(script) {
  const outfile = join(folderWith(), "action.mjs");
  const contents = `import { publish } from "./action.js"; await import(${JSON.stringify(script)}); await publish();`;
  const js = 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);';
  buildSync({
    stdin: { contents, resolveDir: BARE },
    outfile,
    bundle: true,
    minify: true,
    platform: "node",
    format: "esm",
    banner: { js },
  });
  return outfile;
}

const rows = [];
for (const [index, row] of ROWS.entries()) {
  if (flags.rows && !flags.rows.split(",").includes(String(index + 1))) continue;
  // Baselines are recorded against a server with no latency, since they are not what is timed.
  const [quick, server] = await Promise.all(
    [{}, row.server].map((options) => startModels(liveReply, { ...options, keep: false })),
  );
  server.count = 1e6;
  rows.push(await (flags.against ? compare : measure)(row, { quick, server }));
  await Promise.all([quick.close(), server.close()]);
}
const doors = flags["no-action"] ? ["CLI"] : ["CLI", "Action"];
const columns = flags.against
  ? doors.flatMap((door) => [`the other ${door}`, `this ${door}`])
  : [
      "bare script",
      "CLI",
      "CLI, first use",
      "bare Action",
      "Action",
      "promptfoo",
      "promptfoo, tuned",
      "peak MiB: CLI, Action",
    ];
printTable(["work", ...columns], rows);
