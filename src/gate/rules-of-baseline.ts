// The base branch's own rules. assess.ts gives their order.
import { breakOf, measureBreak, recovery } from "./broken.js";
import { testFlip } from "./flip.js";
import { completed, crashed, marksOf, passed } from "./history.js";
import { earnsGuard } from "./noise.js";
import type { CasePair } from "./pairs.js";
import * as rules from "./rules.js";
import { type Assessment, type CaseSoFar, outcomesOf } from "./trials-so-far.js";

const TRIALS_OF_AFFECTED = 3;
const MAX_AGE_MS = 24 * 3_600_000;

/** A baseline starts a history afresh when the old one no longer describes the case. */
export function needsFreshHistory(pair: CasePair): boolean {
  return pair.history.marks === "" || pair.edited || pair.regraded || pair.accepted !== undefined;
}

/** What the last baseline left open is settled by live trials. Errors may have left a history short. */
export function tryReuse(state: CaseSoFar): Assessment | undefined {
  const { base, baseSuite, accepted, history, suite } = state.pair;
  const short = history.marks.length < suite.head.gate.history && !base?.broken;
  return short || accepted !== undefined || base?.behind || baseSuite?.slid
    ? undefined
    : rules.tryReuse(state);
}

/** An unaffected case whose graders changed needs no new answers: its old ones are graded again. */
export function carryHistoryOver({ pair, reused }: CaseSoFar): Assessment | undefined {
  if (!reused || !pair.regraded || pair.head.regraded) return undefined;
  return { change: "undecided", work: { kind: "regrade", trials: pair.history.trials } };
}

export function drawFirst(state: CaseSoFar): Assessment | undefined {
  if (state.trials.length > 0 && !(state.reused && needsLiveTrial(state))) return undefined;
  const { pair } = state;
  const { run, head: suite } = pair.suite;
  const usual = run.fresh || state.reused ? 1 : Math.max(TRIALS_OF_AFFECTED, rules.firstTrialsWanted(state));
  const missing = suite.gate.history - (needsFreshHistory(pair) ? 0 : pair.history.marks.length);
  const count = pair.head.recorded ?? (needsFreshHistory(pair) ? missing : Math.max(usual, missing));
  return { change: "undecided", work: { kind: "draw", role: "first", count } };
}

/** The case's last live trial is too old, or reuse shows something that only live trials can put in a history. */
function needsLiveTrial({ pair, guard, trials, reused }: CaseSoFar): boolean {
  const { base, suite } = pair;
  const age = Date.parse(suite.run.created_at) - Date.parse(lastLiveAt(pair));
  if (age >= (suite.head.gate.max_age_ms ?? MAX_AGE_MS) || guard.orphaned) return true;
  const mended = base?.broken !== undefined || !rules.hasStoredPass(pair);
  return mended && trials.length === 1 && trials.every(passed) && (reused === "replayed" || pair.regraded);
}

export function lastLiveAt({ base, suite }: CasePair): string {
  return base?.live_at ?? suite.baseline?.created_at ?? "";
}

/** An error leaves the verdict open where a failure could have been a break, or where a history is owed. */
export function onlyErrors(state: CaseSoFar): Assessment | undefined {
  if (state.marks !== "") return undefined;
  const { pair, guard } = state;
  const matters = !pair.head.purpose && !breakOf(state) && (guard.holds || needsFreshHistory(pair));
  return { change: pair.suite.run.keyless || matters ? "undecided" : rules.resting(state) };
}

export function noHistory(state: CaseSoFar): Assessment | undefined {
  if (state.pair.history.marks !== "") return undefined;
  return rules.acceptedFailure(state) ?? { change: rules.resting(state) };
}

export function staysBroken(state: CaseSoFar): Assessment | undefined {
  const broken = breakOf(state);
  const { noise } = state.pair;
  return broken && noise && recovery(state, broken, noise);
}

export function flipDown(state: CaseSoFar): Assessment | undefined {
  const { pair, guard, trials } = state;
  if (!state.marks.includes("0")) return undefined;
  // Trials that measure a break come after the verdict on it, and must not undo that.
  const tested = trials.filter(({ role }) => role !== "history");
  const marks = outcomesOf(pair, tested, guard.waived);
  if (!guard.holds || !pair.noise || !marks.includes("0")) return undefined;
  const found = testFlip({ ...state, trials: tested, marks }, pair.noise);
  if (found.confirmed) return measureBreak(state, found);
  if (found.change !== "noise") return found;
  if (losesGuard(state)) return { change: "broken", confirmed: true };
  return pair.edited ? { change: "edited" } : found;
}

/** The history that its new graders start would not guard the case. */
function losesGuard({ pair, guard, trials, reused }: CaseSoFar): boolean {
  if (reused || !guard.orphaned) return false;
  const answered = trials.filter((trial) => trial.role === "first" && !crashed(trial));
  const fresh = marksOf(answered, guard.waived);
  return fresh !== "" && !earnsGuard(fresh, pair.suite.head.gate.reruns);
}

/** A case that has begun to pass is given a new history, which takes the old one's place if it is any good. */
export function flipUp(state: CaseSoFar): Assessment | undefined {
  const { pair, guard, trials } = state;
  const found = rules.flipUp(state);
  const fixed = !pair.history.marks.includes("1") || guard.waived.length > 0;
  if (found?.change !== "improved" || !fixed || needsFreshHistory(pair) || pair.head.recorded !== undefined)
    return found;
  const fresh = trials.filter(({ role }) => role === "history");
  if (fresh.length === 0)
    return { ...found, work: { kind: "draw", role: "history", count: pair.suite.head.gate.history } };
  const marks = marksOf(completed(fresh));
  return (guard.holds ? earnsGuard(marks) : marks.includes("1")) ? found : undefined;
}
