import type { Run, SuiteRun } from "../record/run.js";
import type { Comparison } from "./comparison.js";
import { decide } from "./decide.js";
import { hasDisappeared, hasLeft, leftOut, unmatchedSuites } from "./match.js";
import { pairUp } from "./pairs.js";
import { settle } from "./settle.js";
import { doubtSilence } from "./unreported.js";

/** The verdict on a run whose work is done, or that was joined from shards, and the run to store with it. */
export function finish(baseline: Run | undefined, done: Run): { comparison: Comparison; stored: Run } {
  const run = doubtSilence(done);
  const settled = run.kind === "baseline" ? settle(baseline, run) : run;
  const decided = decide(baseline, settled);
  const head = { ...settled, verdict: decided.verdict };
  const stored =
    head.kind === "baseline" ? { ...keepOtherSuites(baseline, settled), verdict: head.verdict } : head;
  return { comparison: { ...decided, head }, stored };
}

/** A baseline keeps what the previous one knew of other paths, and of a suite that disappeared unaccepted. */
function keepOtherSuites(previous: Run | undefined, run: Run): Run {
  if (!previous || run.shard) return run;
  const { matches } = pairUp(previous, run);
  const kept = unmatchedSuites(previous, matches).flatMap((suite): SuiteRun[] => {
    if (!hasLeft(run, suite)) return [suite];
    const cases = leftOut(suite, matches);
    if (cases.length === 0 || run.accepted_suites?.some((entry) => entry.suite === suite.name)) return [];
    return [
      {
        ...suite,
        cases,
        size: cases.length,
        missing: suite.missing ?? (hasDisappeared(previous, run, suite) || undefined),
      },
    ];
  });
  const paths = [...new Set([previous, run].flatMap(({ paths }) => paths ?? ["evals"]))];
  return { ...run, paths, suites: [...run.suites, ...kept] };
}
