import { InputError, Interrupted } from "../errors.js";
import { fingerprint } from "../files/fingerprint.js";
import { writeRun } from "../files/run-file.js";
import type { Comparison } from "../gate/comparison.js";
import { decide } from "../gate/decide.js";
import { plan, type Task } from "../gate/plan.js";
import { keepOtherSuites, markSlides, settle } from "../gate/settle.js";
import type { Host } from "../host.js";
import type { Limits } from "../providers/calls.js";
import type { Run } from "../record/run.js";
import { createProgress } from "../report/progress.js";
import { Journal } from "../runner/journal.js";
import { git, uncommittedCode } from "../runner/revision.js";
import { execute } from "../runner/runner.js";
import { type Selection, startRun } from "../runner/start.js";
import { Runtime } from "../runtime/runtime.js";
import { loadSuites } from "../suite/load.js";
import type { Suite } from "../suite/suite.js";
import { plural } from "../text.js";
import { refuseFiltered } from "./options.js";

export interface Evaluation extends Selection {
  /** For `run`, what it is gated against; for `baseline`, the previous one. */
  baseline?: Run;
  /** Where the run is stored. */
  out: string;
  model?: string;
  /** `keyless`: only in suites whose model has no key, which then makes the run keyless. */
  reuse?: boolean | "keyless";
  resume?: boolean;
  limits?: Limits;
}

/** What `run`, `baseline` and every CI system do: load the suites, make the trials, store the run, decide. */
export async function evaluate(options: Evaluation, host: Host): Promise<Comparison> {
  const { baseline, out } = options;
  refuseFiltered(baseline);
  if (options.kind === "baseline" && (baseline?.shard || baseline?.gaps)) {
    throw new InputError(
      "the previous baseline lacks a shard, whose histories would be lost",
      "Merge all of its shards, or go on from the last whole baseline.",
    );
  }
  const started = performance.now();
  const runtime = new Runtime(host, createProgress(host), options.limits);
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
    const reusing = suites.filter(({ target }) =>
      options.reuse === "keyless" ? target.lacksKey?.() : options.reuse,
    );
    const keyless = options.keyless || (options.reuse === "keyless" && reusing.length > 0);
    const run = await startRun(suites, baseline, { ...options, keyless, commit: await commit }, runtime);
    journal = await openJournal(run, suites, options, runtime, host);
    const tasks = plan(baseline, run);
    if (run.kind === "baseline") announce(tasks.flat(), suites, runtime);
    runtime.progress.start(tasks.flat().length, run.spend);
    await execute(tasks, suites, { runtime, journal, reusing });
    await Promise.all(suites.map(async ({ target }) => target.finish?.())).catch((error: unknown) => {
      // Answers that a target disowns must not come back with --resume.
      unfinished = false;
      throw error;
    });
    if (host.signal.aborted)
      throw new Interrupted(`Interrupted by ${host.signal.reason}. Add --resume to go on from here.`);

    run.spend.duration_ms = Math.round(performance.now() - started);
    run.stopped = runtime.secrets.redact(runtime.calls.stopped);
    if (runtime.warnings.size > 0) run.warnings = runtime.secrets.redact([...runtime.warnings]);
    const comparison = conclude(baseline, run.kind === "baseline" ? settle(baseline, run) : run, out, host);
    unfinished = run.kind === "run" && comparison.verdict === "undecided";
    return comparison;
  } finally {
    journal?.close(unfinished);
    await runtime.close();
  }
}

/** Stores a finished run, or a merged one, and decides on it. */
export function conclude(baseline: Run | undefined, run: Run, out: string, host: Host): Comparison {
  writeRun(
    host.cwd,
    out,
    run.kind === "baseline" ? keepOtherSuites(baseline, markSlides(baseline, run)) : run,
  );
  return decide(baseline, run);
}

/** Recorded answers under code graders cost nothing to grade again, so they need no journal. */
async function openJournal(
  run: Run,
  suites: Suite[],
  options: Evaluation,
  runtime: Runtime,
  host: Host,
): Promise<Journal | undefined> {
  if (suites.every(({ record }) => record.target.kind === "recorded" && !record.judges)) return undefined;
  const runsCode = suites.some(({ record }) => !["model", "recorded"].includes(record.target.kind));
  const identity = fingerprint([
    {
      ...run,
      id: undefined,
      created_at: undefined,
      spend: undefined,
      baseline_part: undefined,
      suites: undefined,
    },
    run.suites.map(({ cases, ...suite }) => [suite, cases.map(({ request, context }) => [request, context])]),
    [host.env.OPENAI_BASE_URL, host.env.ANTHROPIC_BASE_URL],
    runsCode && (await uncommittedCode(host)),
  ]);
  const journal = new Journal(
    host.cwd,
    `.noflip/${fingerprint([run.kind, run.shard, options.out])}.journal`,
    identity,
  );
  if (options.resume) {
    const kept = journal.resume();
    runtime.progress.say(
      kept === undefined
        ? "The code, the suites or the baseline changed since the interrupted run, so this one starts afresh."
        : `Resuming with ${plural(kept, "finished trial")}.`,
    );
  }
  return journal;
}

/** First histories cost ten times a pull request, which should surprise nobody. */
function announce(tasks: Task[], suites: Suite[], runtime: Runtime): void {
  const judges = new Map(
    suites.flatMap(({ cases }) =>
      cases.map(({ record, graders }) => [record.pins, graders.filter(({ snapshot }) => snapshot).length]),
    ),
  );
  const counts = { fresh: 0, target: 0, judge: 0 };
  for (const task of tasks) {
    const { head } = task.pair;
    const work = task.next();
    if (work?.kind !== "draw" || head.members) continue;
    if (work.count > 1) counts.fresh++;
    if (head.recorded === undefined) counts.target += work.count;
    counts.judge += work.count * (judges.get(head.pins) ?? 0);
  }
  if (counts.fresh === 0 || counts.target + counts.judge === 0) return;
  const judging = counts.judge > 0 ? ` and about ${plural(counts.judge, "call")} to judges` : "";
  runtime.progress.say(
    `${plural(counts.fresh, "case")} need a history: this baseline takes ${plural(counts.target, "call")} to the target${judging}.`,
  );
}
