import type { CaseRun } from "../record/run.js";
import { countOf, remember } from "../values.js";
import type { SuiteComparison } from "./comparison.js";
import { firstTrials, passed } from "./history.js";
import { passAtK, passHatK, wilson } from "./statistics.js";

type Rates = Pick<SuiteComparison, "pass_at_k" | "pass_hat_k" | "interval">;

/** From first trials only: reruns are drawn because of an outcome, so they would bias the estimates. */
export function ratesOf(cases: CaseRun[]): Rates {
  const tallies = new Map<number, { passes: number; trials: number; cases: number }>();
  let measured = 0;
  for (const record of cases) {
    const first = firstTrials(record);
    if (first.length === 0) continue;
    const passes = countOf(first, passed);
    const trials = first.length;
    remember(tallies, trials * trials + passes, () => ({ passes, trials, cases: 0 })).cases++;
    measured++;
  }
  const rates: Rates = { pass_at_k: {}, pass_hat_k: {} };
  if (measured === 0) return rates;
  const all = [...tallies].sort(([a], [b]) => a - b).map(([, tally]) => tally);
  const mean = (estimate: typeof passAtK, k: number): number =>
    Number(
      (
        all.reduce((total, tally) => total + tally.cases * estimate(tally.passes, tally.trials, k), 0) /
        measured
      ).toFixed(10),
    );
  for (let k = 1; all.every((tally) => tally.trials >= k); k++) {
    rates.pass_at_k[k] = mean(passAtK, k);
    rates.pass_hat_k[k] = mean(passHatK, k);
  }
  // Trials of one case are not independent, so the sample is the cases.
  return { ...rates, interval: wilson(mean(passAtK, 1), measured) };
}
