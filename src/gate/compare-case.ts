import type { CaseRun, Run } from "../record/run.js";
import type { Trial } from "../record/trial.js";
import { assess } from "./assess.js";
import { causeOfDrift, causeOfNoise, causeOfRegression } from "./cause.js";
import type { CaseComparison, Difference } from "./comparison.js";
import { controlMarks, streakOf, tallyOf } from "./flip.js";
import { wasGuarded } from "./guard.js";
import { completed, firstTrials, historyOf, lastTrial, markOf, passed } from "./history.js";
import { sameGrading } from "./match.js";
import { earnsGuard, noiseOf } from "./noise.js";
import type { CasePair } from "./pairs.js";
import { wilson } from "./statistics.js";
import { type Assessment, type CaseSoFar, soFar } from "./trials-so-far.js";
import { isDemoted } from "./version.js";

export function compareCase(pair: CasePair, differences: Difference[]): CaseComparison {
  const state = soFar(pair);
  const found = assess(pair, state);
  const { change } = found;
  const after = decidingTrial(state, found);
  const status = after?.status ?? "error";
  const { marks, trials } = state.guard.history;
  const flipped = change !== "unchanged" && change !== "edited";
  const unlike = flipped ? trials.findLast((trial) => passed(trial) !== (status === "pass")) : undefined;
  const result: CaseComparison = {
    id: pair.head.id,
    status,
    change,
    evidence: state.reused ?? "live",
    record: pair.head,
    base: pair.base,
    after,
    before: unlike ?? trials.at(-1),
    guarded: false,
    history: marks,
  };
  addGuard(result, state);
  addEdits(result, state);
  addRate(result);
  if (change !== "unchanged") addFindings(result, state, found, differences);
  return result;
}

export function removedCase(baseline: Run, record: CaseRun): CaseComparison {
  const before = lastTrial(record);
  return {
    id: record.id,
    status: before?.status ?? "error",
    change: "removed",
    evidence: "carried",
    record,
    base: record,
    before,
    guarded: false,
    history: historyOf(baseline, record).marks,
  };
}

/** The last trial, but a case that has fallen is shown by a failure. */
function decidingTrial({ pair, trials, guard }: CaseSoFar, { change }: Assessment): Trial | undefined {
  if (change === "undecided") return trials.at(-1);
  const down = change === "regressed" || change === "broken" || change === "accepted";
  return (
    (down ? trials.findLast((trial) => markOf(trial, guard.waived) === "0") : undefined) ??
    lastTrial(pair.head)
  );
}

/** A baseline that has just been recorded reports the guard that it will give. */
function addGuard(result: CaseComparison, { pair, guard }: CaseSoFar): void {
  const { head, base, suite } = pair;
  const next = suite.run.kind === "baseline";
  if (next) result.history = historyOf(suite.run, head).marks;
  const { history } = result;
  const earned = (): boolean =>
    earnsGuard(history, suite.head.gate.reruns) || (head.strict === true && history.includes("1"));
  const holds = next ? head.keeps_guard === true || earned() : guard.holds;
  const noise = next ? noiseOf(suite.run).get(suite.head) : pair.noise;
  const broken = next ? head.broken : base?.broken;
  const waived = next ? head.waived : guard.waived;

  if (waived?.length) result.waived = waived;
  if (head.purpose) result.unguarded = "capability";
  else if (broken) result.unguarded = "broken";
  else if (holds && noise) {
    result.guarded = true;
    result.streak = streakOf(pair, noise, history);
  } else if (history === "") result.unguarded = base || suite.lacksBaseline || next ? "no_history" : "new";
  else result.unguarded = history.includes("1") ? "too_noisy" : "never_passed";

  if (!result.guarded && !broken && wasGuarded(pair)) result.lost_guard = true;
  if (
    head.purpose &&
    history.endsWith("1".repeat(suite.head.gate.history)) &&
    completed(head.trials).every(passed)
  )
    result.promote = true;
}

function addEdits(result: CaseComparison, { pair, guard }: CaseSoFar): void {
  const { head, base, baseSuite, suite } = pair;
  if (!base || !baseSuite) return;
  if (base.id !== head.id || baseSuite !== suite.base)
    result.moved_from = { suite: baseSuite.name, id: base.id };
  if (pair.rewritten && !sameGrading(base.pins, head.pins)) result.regraded = true;
  if (isDemoted(base, head)) result.demoted = true;
  if (guard.history !== pair.history && suite.run.kind === "run")
    result.history_before_regrading = pair.history.marks;
}

function addFindings(
  result: CaseComparison,
  state: CaseSoFar,
  found: Assessment,
  differences: Difference[],
): void {
  const { pair } = state;
  const control = controlMarks(state);
  if (control !== "") result.control = { ...tallyOf(control), excuses: found.excused === true };
  else if (found.confirmed) result.no_control = pair.head.no_control ?? spoiltControl(pair.head);
  if (found.fall) result.fall = found.fall;
  if (found.change === "accepted") result.accepted = pair.accepted;
  if (found.change === "noise") result.cause = causeOfNoise(pair);
  if (found.excused) result.cause = causeOfDrift(pair, differences);
  else if (found.confirmed) result.cause = causeOfRegression(state, differences);
}

function spoiltControl({ controls }: CaseRun): string | undefined {
  const last = controls?.at(-1);
  return last && (last.status === "error" ? "the base met an error" : "the base crashed");
}

function addRate(result: CaseComparison): void {
  if (result.record.trials.length < 2) return;
  const first = firstTrials(result.record);
  if (first.length < 2) return;
  result.pass_rate = first.filter(passed).length / first.length;
  result.interval = wilson(result.pass_rate, first.length);
}
