import type { Run, SuiteRun } from "../record/run.js";
import { remember, sum } from "../values.js";
import { historyOf, isMixed, passesIn } from "./history.js";
import { chanceOfStreak, type Prior } from "./statistics.js";

/** The share of unchanged pull requests that streaks may turn red, over the whole baseline. */
const FALSE_ALARMS = 0.01;
const LONGEST_STREAK = 20;
/**
 * A long streak costs a flaky case almost nothing, since its reruns end at the first pass. So flaky cases are
 * held to a stricter standard, and the budget goes to short streaks for steady ones, which catch partial falls.
 */
const FLAKY_SHARE = 0.05;
/** A case that passes less often than this would need more reruns than first trials on every pull request. */
const LEAST_PASS_RATE = 0.4;
/** Real suites have many cases that almost never pass, so one lucky pass earns little credit. */
const PRIOR_PASSES = 0.5;

/** How long a streak of failures must be to confirm a regression. */
export interface Noise {
  /** No history in the suite has both passes and failures. */
  steady: boolean;
  /** `undefined`: no streak would do, so a case with this history is unguarded. */
  streak(marks: string): number | undefined;
}

interface Tally {
  passes: number;
  trials: number;
  cases: number;
}

interface Fit {
  prior: Prior;
  tallies: Tally[];
  steady: boolean;
}

/** Each suite's noise. It depends on the whole baseline and on nothing else, so every shard agrees on it. */
export function noiseOf(baseline: Run): Map<SuiteRun, Noise> {
  const fits = baseline.suites.map((suite) => ({ suite, ...fit(baseline, suite) }));
  const tolerance = widestTolerance(fits.filter(({ steady }) => !steady));
  return new Map(fits.map((each) => [each.suite, noiseFrom(each, tolerance, each.suite.size)]));
}

/** `reruns` is the suite's `gate.reruns`, which overrides what the noise calls for. */
export function guardingStreak(noise: Noise, reruns: number | undefined, marks: string): number | undefined {
  if (reruns === undefined) return noise.streak(marks);
  return marks.includes("1") ? reruns + 1 : undefined;
}

function noiseFrom({ prior, steady }: Fit, tolerance: number, size: number): Noise {
  const streaks = new Map<string, number | undefined>();
  const streak = (marks: string): number | undefined => {
    const tally = { passes: passesIn(marks), trials: marks.length };
    if (tally.passes === 0) return undefined;
    // However short its history, a case that has never failed is guarded.
    if (!steady)
      return streakWithin(prior, tally, tolerance) ?? (isMixed(marks) ? undefined : LONGEST_STREAK);
    // Only regrading mixes a history in a steady suite, and it may have mixed every one of them.
    return isMixed(marks) ? streakWithin(prior, tally, FALSE_ALARMS / size) : 2;
  };
  return { steady, streak: (marks) => remember(streaks, marks, () => streak(marks)) };
}

/**
 * Fits the suite's hidden flakiness. Under a Beta(1, b) pass rate, n trials all pass with a chance close to
 * exp(-b * H(n)), H being the harmonic number, so the share of spotless histories gives b.
 */
function fit(baseline: Run, suite: SuiteRun): Fit {
  const byKey = new Map<string, Tally>();
  for (const record of suite.cases) {
    const { marks } = historyOf(baseline, record);
    const passes = passesIn(marks);
    if (passes === 0 || record.purpose) continue;
    remember(byKey, `${passes}/${marks.length}`, () => ({ passes, trials: marks.length, cases: 0 })).cases++;
  }
  const tallies = [...byKey.values()].sort((a, b) => a.trials - b.trials || a.passes - b.passes);
  const cases = sum(tallies.map((tally) => tally.cases));
  const spotless = sum(tallies.map((tally) => (tally.passes === tally.trials ? tally.cases : 0)));
  const harmonic =
    sum(tallies.map((tally) => tally.cases * (Math.log(tally.trials + 0.5) + 0.58))) / cases || 1;
  const failures = Math.min(1, -Math.log((spotless + 0.5) / (cases + 1)) / harmonic);
  return { prior: { passes: PRIOR_PASSES, failures }, tallies, steady: spotless === cases };
}

function streakWithin(prior: Prior, tally: Omit<Tally, "cases">, tolerance: number): number | undefined {
  if (tally.passes < LEAST_PASS_RATE * tally.trials) return undefined;
  const wanted = tally.passes === tally.trials ? tolerance : tolerance * FLAKY_SHARE;
  for (let streak = 2; streak < LONGEST_STREAK; streak++) {
    if (chanceOfStreak(prior, tally, streak) <= wanted) return streak;
  }
  return chanceOfStreak(prior, tally, LONGEST_STREAK) <= tolerance ? LONGEST_STREAK : undefined;
}

/** The largest chance of a false alarm that each case may have while their sum stays within the budget. */
function widestTolerance(fits: Fit[]): number {
  const falseAlarms = (tolerance: number): number =>
    sum(
      fits.flatMap(({ prior, tallies }) =>
        tallies.map((tally) => {
          const streak = streakWithin(prior, tally, tolerance);
          return streak ? tally.cases * chanceOfStreak(prior, tally, streak) : 0;
        }),
      ),
    );
  let tolerance = FALSE_ALARMS;
  while (falseAlarms(tolerance) > FALSE_ALARMS) tolerance *= 0.9;
  return tolerance;
}
