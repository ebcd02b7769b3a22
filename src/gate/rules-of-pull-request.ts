// A pull request's own rules. assess.ts gives their order.
import { breakOf, furtherBreak } from "./broken.js";
import { testFlip, tryTheBase } from "./flip.js";
import { firstTrialsWanted, passesAgain, resting } from "./rules.js";
import type { Assessment, CaseSoFar } from "./trials-so-far.js";

export function drawFirst(state: CaseSoFar): Assessment | undefined {
  const { head, base, suite } = state.pair;
  // The base branch's own failure, which errors kept it from confirming, is not a result to carry.
  const unconfirmed = state.reused === "carried" && base?.behind && !base.broken && state.marks === "0";
  if (state.trials.length > 0 && !unconfirmed) return undefined;
  const count = head.recorded ?? (suite.run.trials > 1 ? suite.run.trials : firstTrialsWanted(state));
  return { change: "undecided", work: { kind: "draw", role: "first", count } };
}

/** An error leaves the verdict open only where a failure in its place could have blocked. */
export function onlyErrors(state: CaseSoFar): Assessment | undefined {
  if (state.marks !== "") return undefined;
  const { pair, guard } = state;
  const mayBlock = !pair.head.purpose && pair.accepted === undefined;
  const watched =
    pair.history.marks === "" ? lacksHistory(state) || pair.head.strict : guard.holds || pair.regraded;
  return { change: pair.suite.run.keyless || (mayBlock && watched) ? "undecided" : resting(state) };
}

/** The base branch has the case, or may have, and nothing says how it fares there. */
function lacksHistory({ pair }: CaseSoFar): boolean {
  return pair.suite.lacksBaseline || pair.base !== undefined;
}

export function noHistory(state: CaseSoFar): Assessment | undefined {
  const { pair, marks } = state;
  if (pair.history.marks !== "") return undefined;
  const failing = pair.head.strict ? marks.includes("0") : marks.endsWith("0");
  if (!failing || pair.head.purpose) return { change: resting(state) };
  if (pair.accepted !== undefined) return { change: "accepted" };
  if (lacksHistory(state)) return { change: "undecided" };
  return pair.head.strict ? { change: "regressed", confirmed: true } : { change: "new" };
}

/** The base's break does not block, but a further one does. A replay never shows a fix. */
export function brokenOnBase(state: CaseSoFar): Assessment | undefined {
  const broken = breakOf(state);
  const { noise } = state.pair;
  if (!broken || !noise) return undefined;
  const fixed = state.reused ? undefined : passesAgain(state);
  return furtherBreak(state, broken, noise) ?? fixed ?? { change: "broken" };
}

export function flipDown(state: CaseSoFar): Assessment | undefined {
  const { pair, guard, marks } = state;
  if (!guard.holds || !pair.noise || !marks.includes("0")) return undefined;
  const tested = testFlip(state, pair.noise);
  const found = tryTheBase(state, pair.noise, tested, guard.history.marks);
  if (found.change === "noise" && pair.edited) return { change: "edited" };
  const { on_drift } = pair.suite.head.gate;
  if (found.excused && on_drift === "fail") return tested;
  const sameRequest = pair.head.request !== undefined && pair.head.request === pair.base?.request;
  const drifted = found.confirmed && sameRequest && !pair.edited && !guard.orphaned && !state.reused;
  return drifted && on_drift === "warn" ? { change: "broken", excused: true } : found;
}
