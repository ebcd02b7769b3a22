import type { CaseRun, Run, SuiteRun } from "../record/run.js";
import type { Acceptance, Break, CaseStanding, Origin, Past } from "../record/standing.js";
import type { Trial } from "../record/trial.js";
import { assess } from "./assess.js";
import { breakOf, waysOfBreak } from "./broken.js";
import {
  commitAt,
  completed,
  crashed,
  failuresIn,
  type History,
  historyFrom,
  isLive,
  marksOf,
  passesIn,
  pinsOfHistory,
  waysOf,
} from "./history.js";
import { earnsGuard } from "./noise.js";
import { type CasePair, pairUp, type SuitePair } from "./pairs.js";
import { lastLiveAt, needsFreshHistory } from "./rules-of-baseline.js";
import { slideOf } from "./slide.js";
import { logChance } from "./statistics.js";
import { type Assessment, type CaseSoFar, soFar } from "./trials-so-far.js";

/** Outcomes outlast their answers: they cost a byte each, and a longer memory allows shorter streaks. */
const LONGEST_HISTORY = 50;

type Next = Omit<CaseStanding, "formerly" | "live_at"> & { added?: Trial[] };

/**
 * Turns a finished baseline run into the next baseline: each case's history moves on, or is held. Shards are
 * settled again once they are joined, since a slide and an outage show only over a whole suite.
 */
export function settle(previous: Run | undefined, run: Run): Run {
  return { ...run, suites: pairUp(previous, run).suites.map(settleSuite) };
}

function settleSuite(suite: SuitePair): SuiteRun {
  const states = suite.cases.map(soFar);
  const unanswered = states.filter(({ pair, marks }) => pair.accepted !== undefined && marks === "");
  const accepted = suite.head.accepted?.map((entry, at, all): Acceptance => {
    const latest = at === all.findLastIndex(({ id }) => id === entry.id);
    return latest && unanswered.some(({ pair }) => pair.head.id === entry.id)
      ? { ...entry, pending: true }
      : entry;
  });
  const slid = slideOf(suite) !== undefined;
  const live = states.filter(({ reused }) => !reused);
  const blips = live.filter(recoveredFromCrash).length;
  const outage = blips >= 3 && blips * 2 >= live.length;
  const cases = states.map((state) => written(state.pair, nextOf(state, slid, outage)));
  return { ...suite.head, accepted, slid: slid || undefined, cases };
}

function recoveredFromCrash({ trials }: CaseSoFar): boolean {
  const rerun = trials.find(({ role }) => role === "rerun");
  return (
    rerun !== undefined && !crashed(rerun) && trials.some((trial) => trial.role === "first" && crashed(trial))
  );
}

function nextOf(state: CaseSoFar, slid: boolean, outage: boolean): Next {
  const { pair, guard, trials } = state;
  const found = assess(pair, state);
  if (found.change === "broken") return { ...held(state), broken: breakFrom(state, found) };
  // An unconfirmed failure stays out too: enough of them would wear the guard down with no break ever seen.
  if (found.change === "undecided" || state.marks === "")
    return { ...held(state), broken: pair.base?.broken, behind: pair.base && true };
  const restarts = needsFreshHistory(pair) || pair.head.recorded !== undefined;
  if (state.reused || (slid && !restarts && found.change !== "improved")) return held(state);

  const drawnForHistory = trials.filter(({ role }) => role === "history");
  if (found.change === "improved" && breakOf(state)) return restarted(state, trials);
  if (found.change === "improved" && drawnForHistory.length > 0) return restarted(state, drawnForHistory);
  const first = trials.filter(({ role }) => role === "first");
  const blip = (outage || first.filter(crashed).length > 1) && recoveredFromCrash(state);
  const added = blip ? trials.filter((trial) => !crashed(trial)) : first;
  return restarts ? restarted(state, added) : extended(state, historyFrom(added, guard.waived).trials);
}

/** Live trials are stamped with their baseline, and marked where they enter the history. */
function written(pair: CasePair, next: Next): CaseRun {
  const { head } = pair;
  const { added = [], past, broken, waived, keeps_guard, behind } = next;
  const { commit, created_at } = pair.suite.run;
  const live_at = pair.base && !completed(head.trials).some(isLive) ? lastLiveAt(pair) : undefined;
  // Object.assign, since a spread with further keys gives each copy a shape of its own, and is many times slower.
  const stamped = (trial: Trial): Trial =>
    Object.assign({}, trial, { commit, created_at, in_history: added.includes(trial) || undefined });
  const trials = head.trials.map((trial) => (isLive(trial) ? stamped(trial) : trial));
  const standing = {
    past,
    broken,
    waived: waived?.length ? waived : undefined,
    keeps_guard,
    behind,
    live_at,
  };
  return Object.assign({}, head, standing, { trials });
}

/** The history as it was. Unless it has been regraded, it remembers which form of the case it describes. */
function held({ pair, guard }: CaseSoFar): Next {
  const { base, head } = pair;
  if (!base) return {};
  const regraded = head.regraded && completed(head.regraded) === head.regraded && !guard.orphaned;
  const { marks, trials, origins } = regraded ? withStamps(guard.history, pair.history) : pair.history;
  const pins = !regraded && (pair.edited || pair.regraded) ? pinsOfHistory(base) : undefined;
  const past: Past = { marks: marks.slice(0, marks.length - trials.length), origins, trials, pins };

  return { past, waived: regraded ? guard.waived : base.waived, keeps_guard: keptGuard(guard.holds, marks) };
}

/** A regraded answer is still the one that its baseline drew, and can be reused as that. */
function withStamps(regraded: History, original: History): History {
  const trials = regraded.trials.map((trial, at) => ({
    ...original.trials[at],
    status: trial.status,
    grades: trial.grades,
    role: trial.role,
  }));
  return trials.length === original.trials.length ? { ...regraded, trials } : regraded;
}

function keptGuard(holds: boolean, marks: string): true | undefined {
  return (holds && !earnsGuard(marks)) || undefined;
}

function breakFrom({ pair, trials, marks, guard }: CaseSoFar, found: Assessment): Break {
  const { run } = pair.suite;
  const earlier = pair.base?.broken;
  const ways = [
    ...new Set([...(earlier && pair.base ? waysOfBreak(pair.base) : []), ...trials.flatMap(waysOf)]),
  ];
  const measured = trials.every(isLive) || found.confirmed ? marks : "";
  if (earlier) {
    const before = found.confirmed ? "" : (earlier.marks ?? "");
    return { ...earlier, ways, marks: (before + measured).slice(-LONGEST_HISTORY) };
  }
  const { length } = guard.history.marks;
  const began = found.fall?.began ?? { after: commitAt(guard.history, length - 1), by: run.commit };
  return {
    since: run.created_at,
    commit: run.commit,
    ways,
    marks: measured.slice(-LONGEST_HISTORY),
    after: found.after,
    began,
  };
}

/** A waiver ends once the case passes that grader too. Only an acceptance or a demotion ends a guard. */
function restarted({ pair, guard }: CaseSoFar, trials: Trial[]): Next {
  const released = pair.accepted !== undefined || pair.head.purpose !== undefined;
  const waived = earnsGuard(marksOf(trials)) ? [] : guard.waived;
  const history = historyFrom(trials, waived);
  return { added: history.trials, waived, keeps_guard: keptGuard(guard.holds && !released, history.marks) };
}

function extended({ pair, guard }: CaseSoFar, added: Trial[]): Next {
  const { history, waived } = guard;
  const cut = Math.max(0, history.trials.length + added.length - pair.suite.head.gate.history);
  const kept = history.trials.slice(cut);
  const recent = marksOf(kept.concat(added), waived);
  const older = history.marks.slice(0, history.marks.length - kept.length);
  const marks = hasImproved(older, recent)
    ? ""
    : older.slice(Math.max(0, older.length + recent.length - LONGEST_HISTORY));
  const past = { marks, origins: originsOf(history, cut, marks.length), trials: kept };
  return { added, past, waived, keeps_guard: keptGuard(guard.holds && !pair.head.purpose, marks + recent) };
}

/** The origins of the last `length` outcomes, once the history's oldest `cut` trials have lost their answers. */
function originsOf({ origins = [], trials }: History, cut: number, length: number): Origin[] | undefined {
  const all = origins.slice();
  for (const { commit, created_at } of trials.slice(0, cut)) {
    const last = all.at(-1);
    if (last && last.commit === commit && last.created_at === created_at)
      all[all.length - 1] = { ...last, count: last.count + 1 };
    else all.push({ count: 1, commit, created_at });
  }
  let covered = 0;
  const from = all.findLastIndex(({ count }) => (covered += count) >= length);
  return length > 0 ? all.slice(Math.max(0, from)) : undefined;
}

/** Old failures are forgotten once the recent trials are too good for them, so a mended case regains its guard. */
function hasImproved(older: string, recent: string): boolean {
  if (recent.includes("0") || !older.includes("0")) return false;
  const known = { passes: 1 + passesIn(older), failures: 0.1 + failuresIn(older) };
  return logChance(known, recent.length, 0) < Math.log(0.002);
}
