import { InputError, Interrupted } from "../errors.js";
import type { Limits } from "../exec/calls.js";
import { git } from "../exec/git.js";
import type { Progress } from "../exec/progress.js";
import { Runtime } from "../exec/runtime.js";
import type { Comparison } from "../gate/comparison.js";
import { finish } from "../gate/finish.js";
import type { CasePair } from "../gate/pairs.js";
import { plan, type Task } from "../gate/plan.js";
import type { Host } from "../host.js";
import type { Capture } from "../providers/relay/capture.js";
import type { Run, SuiteRun } from "../record/run.js";
import { refuseFiltered, writeRun } from "../record/run-file.js";
import { loadSuites } from "../suite/load.js";
import type { Suite } from "../suite/suite.js";
import { once } from "../values.js";
import { announceCalls } from "./forecast.js";
import type { Journal } from "./journal.js";
import { openJournal } from "./resume.js";
import { execute } from "./runner.js";
import { type Selection, startRun } from "./start.js";
import { nextTrend } from "./trend.js";

export interface Evaluation extends Omit<Selection, "keyless"> {
  /** For `run`, what it is gated against; for `baseline`, the previous one. */
  baseline?: Run;
  /** The commit that the change is on top of, where the baseline may be behind it. */
  baseCommit?: string;
  /** Where the run is stored. */
  out: string;
  model?: string;
  /** No provider key is at hand, as on a fork. `if-lacking`: so it is if some target lacks its own. */
  keyless?: boolean | "if-lacking";
  resume?: boolean;
  limits?: Limits;
}

/** A pull request may touch thousands, and a reader needs only a few. */
const MOST_CHANGED_FILES = 200;

/** What `run`, `baseline` and every CI system do: load the suites, make the trials, store the run, decide. */
export async function evaluate(options: Evaluation, host: Host, progress: Progress): Promise<Comparison> {
  const { baseline, out } = options;
  refuseFiltered(baseline);
  if (options.kind === "baseline" && (baseline?.shard || baseline?.gaps)) {
    throw new InputError(
      "the previous baseline lacks a shard, whose histories would be lost",
      "Merge all of its shards, or go on from the last whole baseline.",
    );
  }
  const started = performance.now();
  const runtime = new Runtime(host, progress, options.limits);
  const close = once(() => runtime.close());
  let journal: Journal | undefined;
  let unfinished = true;
  try {
    const commit = options.commit ?? git(host, "rev-parse", "HEAD");
    const suites = await loadSuites(runtime, options.paths, { model: options.model });
    if (options.model && !suites.some(({ record }) => record.target.kind === "model")) {
      throw new InputError(
        "--model changes nothing: no suite has a model target",
        "Leave it out, or name a suite that has one.",
      );
    }
    const lacking = suites.some(({ target }) => target.lacksKey?.());
    const keyless = options.keyless === "if-lacking" ? lacking : options.keyless;
    const run = await startRun(suites, baseline, { ...options, keyless, commit: await commit }, runtime);
    journal = await openJournal(run, options, host, runtime.progress);
    const tasks = plan(baseline, run);
    journal?.checkRoom(tasks.flat(), baseline);
    const captures = capturesOf(tasks, suites);
    for (const { capture, pairs } of captures)
      capture.adopt(pairs[0]?.suite.base?.capture, run.fresh === true);
    if (run.kind === "baseline") announceCalls(tasks.flat(), suites, runtime.progress);
    runtime.progress.start(tasks.flat().length, run.spend);
    await execute(tasks, suites, {
      host,
      runtime,
      journal,
      baseCommit: options.baseCommit,
      concurrency: options.limits?.concurrency,
      trusting: options.reuse === true || keyless === true,
    });
    await Promise.all(suites.map(async ({ target }) => target.finish?.())).catch((error: unknown) => {
      // Answers that a target disowns must not come back with --resume.
      unfinished = false;
      throw error;
    });
    if (host.signal.aborted)
      throw new Interrupted(`Interrupted by ${host.signal.reason}. Add --resume to go on from here.`);

    for (const { capture, pairs } of captures)
      (await import("./captured.js")).closeCapture(capture, pairs, runtime);
    run.changed_files = await changedFiles(baseline, run, host);
    run.spend.saved_calls ??= 0;
    run.spend.duration_ms = Math.round(performance.now() - started);
    run.stopped = runtime.secrets.redact(runtime.calls.stopped);
    if (runtime.warnings.size > 0) run.warnings = runtime.secrets.redact([...runtime.warnings]);
    // Programs wind down while the run is written.
    void close();
    const comparison = conclude(baseline, run, out, host);
    unfinished = comparison.verdict === "undecided";
    return comparison;
  } finally {
    journal?.close(unfinished);
    await close();
  }
}

/** Stores a finished run, or a merged one, and decides on it. */
export function conclude(baseline: Run | undefined, run: Run, out: string, host: Host): Comparison {
  const { comparison, stored } = finish(baseline, run);
  stored.trend = comparison.head.trend = nextTrend(comparison, stored);
  writeRun(host.cwd, out, stored);
  return comparison;
}

function capturesOf(tasks: Task[][], suites: Suite[]): { capture: Capture; pairs: CasePair[] }[] {
  return suites.flatMap(({ target: { capture }, record }) => {
    const own = capture && tasks.find(([first]) => first?.pair.suite.head.name === record.name);
    return capture && own ? [{ capture, pairs: own.map(({ pair }) => pair) }] : [];
  });
}

/** Asked of git only where a case has failed, since only its cause shows them. */
async function changedFiles(baseline: Run | undefined, run: Run, host: Host): Promise<string[] | undefined> {
  const commit = baseline?.commit;
  const failing = ({ target, cases }: SuiteRun): boolean =>
    !["model", "recorded"].includes(target.kind) &&
    cases.some(({ trials }) => trials.some(({ status }) => status === "fail"));
  if (!commit || !run.suites.some(failing)) return undefined;
  if (!(await (await import("../exec/checkout.js")).ensureCommit(host, commit))) return undefined;
  const listed = await git(host, "diff", "--name-only", "-z", commit, "--", ":/", ":(exclude).noflip");
  return listed?.split("\0").filter(Boolean).slice(0, MOST_CHANGED_FILES);
}
