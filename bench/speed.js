// Whole-process times with default settings, beside a bare script. docs/speed.md has the command.
// Usage: node bench/speed.js [--rows 1,4] [--no-action]
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { startModels } from "../test/stand-ins/models.js";
import { createRepository } from "../test/support/action.js";
import { CLI, folderWith, medians, peakMib, seconds, showRatio, showSeconds } from "./measure.js";
import { printTable } from "./table.js";
import { live, liveReply, recorded } from "./workloads.js";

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
  options: { rows: { type: "string" }, "no-action": { type: "boolean" } },
});

const promptfoo = process.env.NOFLIP_PROMPTFOO;
if (promptfoo && Object.keys(networkInterfaces()).some((name) => name !== "lo")) {
  throw new Error(
    "promptfoo tries to send telemetry: run this in a network namespace that has only loopback",
  );
}

async function measure(row) {
  const files = row.live ? live(row.live) : recorded(row.recorded);
  const cwd = folderWith(files);
  // Baselines are recorded against a server with no latency, since they are not what is timed.
  const [quick, server] = await Promise.all(
    [{}, row.server].map((options) => startModels(liveReply, { ...options, keep: false })),
  );
  server.count = 1e6;
  const options = { cwd, env: server.env };
  if (row.baseline !== false) await seconds([CLI, "baseline"], { cwd, env: quick.env });
  const contenders = { cli: () => seconds([CLI, "run"], options) };
  if (!row.limit)
    contenders.bare = () =>
      seconds([join(import.meta.dirname, `bare/${row.live ? "live" : "recorded"}.js`)], options);

  const repository =
    !flags["no-action"] && row.baseline !== false && (await createRepository(files, { secrets: server.env }));
  if (repository) {
    await repository.push({ env: quick.env });
    const pull = repository.open({ "README.md": "A change." });
    contenders.action = () => {
      const { main, ...job } = repository.prepare(repository.onPullRequest(pull));
      // A runner starts with no compile cache.
      return seconds([main], { ...job, env: { ...job.env, TMPDIR: folderWith() } });
    };
  }
  const { cli, bare = row.limit, action } = await medians(contenders, row.rounds);
  const cold = await medians(
    { cli: () => seconds([CLI, "run"], { cwd, env: { ...server.env, TMPDIR: folderWith() } }) },
    row.rounds,
  );
  const memory = await peakMib([CLI, "run"], options);
  const peerEnv = {
    ...server.env,
    PROMPTFOO_CONFIG_DIR: folderWith(),
    PROMPTFOO_DISABLE_TELEMETRY: "1",
    PROMPTFOO_DISABLE_UPDATE: "1",
  };
  const peer = promptfoo && row.peer !== false && (await seconds([promptfoo, "eval"], { cwd, env: peerEnv }));
  await Promise.all([quick.close(), server.close(), repository && repository.close()]);
  const shown = [cli, cold.cli, action, peer].map((time) => (time ? showRatio(time, bare) : ""));
  return [row.work, `${showSeconds(bare)}${row.limit ? " (the limit)" : ""}`, ...shown, `${memory} MiB`];
}

const rows = [];
for (const [index, row] of ROWS.entries()) {
  if (!flags.rows || flags.rows.split(",").includes(String(index + 1))) rows.push(await measure(row));
}
printTable(["work", "bare script", "CLI", "CLI, first use", "Action", "promptfoo", "CLI's memory"], rows);
