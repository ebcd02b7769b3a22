import type { Run } from "../record/run.js";
import type { Trial } from "../record/trial.js";
import { assess } from "./assess.js";
import { failingJudges } from "./cause.js";
import { passed } from "./history.js";
import { type CasePair, pairUp, type SuitePair } from "./pairs.js";
import type { Work } from "./trials-so-far.js";
import { isRefused } from "./version.js";

/** How many of a suite's stored answers a check of its judges grades again. */
const JUDGE_SAMPLE = 20;

export class Task {
  constructor(
    readonly pair: CasePair,
    private readonly refused: boolean,
    /** The cases whose stored answers the judges are to grade again. */
    private readonly sample?: Set<CasePair>,
  ) {}

  /** The work that this case needs next, given the trials that the run holds by now. */
  next(): Work | undefined {
    const { pair, sample } = this;
    if (this.refused) return undefined;
    const { change, work } = assess(pair);
    if (work || !sample || pair.head.rechecked) return work;
    const trial = sample.has(pair) || change === "broken" ? judgedAnswer(pair) : undefined;
    return trial && { kind: "recheck", trial };
  }
}

/**
 * The work still needed, suite by suite. No case's work depends on another's trials, so a runner can take
 * each case to its end at its own pace, and the order of finishing cannot change the verdict.
 */
export function plan(baseline: Run | undefined, run: Run): Task[][] {
  const refused = isRefused(run);
  return pairUp(baseline, run).suites.map((suite) => {
    const sample = run.check_judges ? judgeSample(suite) : undefined;
    return suite.cases.map((pair) => new Task(pair, refused, sample));
  });
}

/** The last answer that the judges passed; for a case that never passed, the last that they failed. */
function judgedAnswer({ edited, regraded, history }: CasePair): Trial | undefined {
  if (edited || regraded) return undefined;
  if (!history.marks.includes("1"))
    return history.trials.findLast((trial) => failingJudges(trial).length > 0);
  return history.trials.findLast((trial) => passed(trial) && trial.grades.some((grade) => grade.snapshot));
}

/** The window moves with the day, so that scheduled runs reach every case in time. */
function judgeSample(suite: SuitePair): Set<CasePair> {
  const judged = suite.cases.filter(judgedAnswer).sort((a, b) => (a.head.id < b.head.id ? -1 : 1));
  const day = Math.floor(Date.parse(suite.run.created_at) / 86_400_000);
  const start = (day * JUDGE_SAMPLE) % judged.length;
  return new Set([...judged.slice(start), ...judged.slice(0, start)].slice(0, JUDGE_SAMPLE));
}
