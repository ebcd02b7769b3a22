import type { CaseComparison } from "../../gate/comparison.js";
import { lastTrial } from "../../gate/history.js";
import type { Usage } from "../../record/answer.js";
import type { Trial } from "../../record/trial.js";
import { remember } from "../../values.js";
import type { Plot, Spread, TagRate, Tally } from "./data.js";

const READERS: [Plot["measure"], (usage: Usage) => number | undefined][] = [
  [
    "tokens",
    ({ input_tokens: input, output_tokens: output }) =>
      input === undefined ? output : input + (output ?? 0),
  ],
  ["latency", (usage) => usage.latency_ms],
  ["cost", (usage) => usage.cost_usd],
];

/** Counted as the suite's own totals are: by the last trial of each side. */
export function tagRatesOf(cases: CaseComparison[]): TagRate[] {
  const rates = new Map<string, TagRate>();
  const empty = (): Tally => ({ passed: 0, total: 0 });
  const count = (tally: Tally, status: string | undefined): void => {
    tally.total++;
    if (status === "pass") tally.passed++;
  };
  for (const { record, base, status, change } of cases) {
    for (const tag of new Set(record.tags)) {
      const rate = remember(rates, tag, () => ({ tag, base: empty(), head: empty() }));
      if (base) count(rate.base, lastTrial(base)?.status);
      if (change !== "removed") count(rate.head, status);
    }
  }
  return [...rates.values()];
}

/** From the two answers that the page shows for each case. A measure that no answer has gets no plot. */
export function plotsOf(cases: CaseComparison[]): Plot[] {
  const measured = cases.filter(
    ({ record, before, after }) => !record.members && (before?.answer?.usage ?? after?.answer?.usage),
  );
  return READERS.flatMap(([measure, read]): Plot[] => {
    const figure = (trial?: Trial): number | undefined => trial?.answer?.usage && read(trial.answer.usage);
    const [base, head]: [number[], number[]] = [[], []];
    const rises: Plot["rises"] = [];
    for (const result of measured) {
      const [before, after] = [figure(result.before), figure(result.after)];
      if (before !== undefined) base.push(before);
      if (after !== undefined) head.push(after);
      if (before !== undefined && after !== undefined && after > before)
        rises.push({ id: result.id, before, after });
    }
    const sides = [base, head].map((values) => Float64Array.from(values).sort());
    const ends = sides.flatMap((sorted) => [sorted[0] ?? [], sorted.at(-1) ?? []].flat());
    if (ends.length === 0) return [];
    const from = Math.min(...ends);
    const range = Math.max(...ends) - from;
    const bins = range > 0 ? Math.min(32, 4 * Math.ceil(Math.sqrt(cases.length) / 2)) : 1;
    const step = range / bins;
    const [before, after] = sides.map((sorted) => spreadOf(sorted, from, step, bins));
    rises.sort((a, b) => b.after - b.before - (a.after - a.before));
    return [{ measure, from, step, base: before, head: after, rises: rises.slice(0, 3) }];
  });
}

function spreadOf(sorted: Float64Array, from: number, step: number, length: number): Spread | undefined {
  if (sorted.length === 0) return undefined;
  const bins = Array.from({ length }, () => 0);
  for (const value of sorted) {
    const at = step > 0 ? Math.min(length - 1, Math.floor((value - from) / step)) : 0;
    bins[at] = (bins[at] ?? 0) + 1;
  }
  const quantile = (share: number): number => sorted[Math.ceil(share * sorted.length) - 1] ?? 0;
  return { bins, median: quantile(0.5), p95: quantile(0.95) };
}
