import type { Interval } from "./comparison.js";

/** A Beta distribution over a pass rate, as imagined trials. */
export interface Prior {
  passes: number;
  failures: number;
}

/** The chance that the next `streak` trials all fail, given a history: Beta-binomial prediction. */
export function chanceOfStreak(
  prior: Prior,
  history: { passes: number; trials: number },
  streak: number,
): number {
  const failures = prior.failures + history.trials - history.passes;
  const trials = prior.passes + prior.failures + history.trials;
  let chance = 1;
  for (let done = 0; done < streak; done++) chance *= (failures + done) / (trials + done);
  return chance;
}

/** The chance that `drawn` of `total` things, `marked` of which are marked, are all marked. */
function chanceAllMarked(marked: number, total: number, drawn: number): number {
  let chance = 1;
  for (let done = 0; done < drawn; done++) chance *= Math.max(0, marked - done) / (total - done);
  return chance;
}

/** The unbiased estimate that at least one of k trials passes. */
export function passAtK(passes: number, trials: number, k: number): number {
  return 1 - chanceAllMarked(trials - passes, trials, k);
}

/** The unbiased estimate that all of k trials pass. */
export function passHatK(passes: number, trials: number, k: number): number {
  return chanceAllMarked(passes, trials, k);
}

/** Wilson's 95% interval, which stays honest for few trials and for rates of 0 and 1. */
export function wilson(rate: number, trials: number): Interval {
  const z = 1.959964;
  const spread = (z * z) / trials;
  const centre = rate + spread / 2;
  const half = z * Math.sqrt((rate * (1 - rate) + spread / 4) / trials);
  return [Math.max(0, (centre - half) / (1 + spread)), Math.min(1, (centre + half) / (1 + spread))];
}

/** The chance of each count of marked things among `drawn` of `total`, from 0 up. */
export function hypergeometric(marked: number, total: number, drawn: number): number[] {
  let chances = [1];
  for (let done = 0; done < drawn; done++) {
    const next: number[] = Array.from({ length: done + 2 }, () => 0);
    for (const [count, chance] of chances.entries()) {
      const hit = Math.min(1, Math.max(0, marked - count) / (total - done));
      next[count] = (next[count] ?? 0) + chance * (1 - hit);
      next[count + 1] = chance * hit;
    }
    chances = next;
  }
  return chances;
}

/** The exact chance that independent counts, each given by its distribution, add up to `least` or more. */
export function chanceOfAtLeast(distributions: number[][], least: number): number {
  let below = new Float64Array(least);
  below[0] = 1;
  let reached = least === 0 ? 1 : 0;
  for (const distribution of distributions) {
    const next = new Float64Array(least);
    for (const [count, chance] of distribution.entries()) {
      for (let total = 0; chance > 0 && total < least; total++) {
        const share = (below[total] ?? 0) * chance;
        if (total + count >= least) reached += share;
        else next[total + count] = (next[total + count] ?? 0) + share;
      }
    }
    below = next;
  }
  return reached;
}
