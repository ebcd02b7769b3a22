import type { CaseComparison, Totals } from "../../gate/comparison.js";
import { lastTrial } from "../../gate/history.js";
import { usageOfCase } from "../../gate/usage.js";
import { plural } from "../../text.js";
import { remember } from "../../values.js";
import { tokensIn } from "../figures.js";
import type { PassCount, Plot, Spread, SuiteSummary, TagRate } from "./data.js";

const READERS: Record<Plot["measure"], (usage: Totals) => number | null> = {
  tokens: tokensIn,
  latency: (usage) => usage.latency_ms,
  cost: (usage) => usage.cost_usd,
};

interface CaseUsage {
  id: string;
  base?: Totals;
  head: Totals;
}

/** The plots are of the very figures that the gate sums, so they agree with the totals. */
export function measuresOf(cases: CaseComparison[]): Pick<SuiteSummary, "basis" | "plots" | "tags"> {
  const present = cases.filter(({ change, record }) => change !== "removed" && !record.members);
  const answered: CaseUsage[] = [];
  for (const each of present) {
    const usage = usageOfCase(each);
    if (usage) answered.push({ id: each.id, base: usage.base, head: usage.head });
  }
  const paired = answered.filter(({ base }) => base);
  const counted = paired.length > 0 ? paired : answered;
  const others = present.length - counted.length;
  const [which, why] =
    paired.length > 0
      ? ["that both runs answered", "new, edited or unanswered"]
      : ["with an answer", "unanswered"];
  const leftOut = ["reruns", "controls", "judges", ...(others > 0 ? [plural(others, `${why} case`)] : [])];
  return {
    basis: `The totals add up the mean of each case's first trials, over the ${plural(counted.length, "case")} ${which}. Left out: ${leftOut.join(", ")}.`,
    plots: (Object.keys(READERS) as Plot["measure"][]).flatMap((measure) => plotOf(measure, counted) ?? []),
    tags: tagRatesOf(cases),
  };
}

function plotOf(measure: Plot["measure"], cases: CaseUsage[]): Plot | undefined {
  const [base, head]: [number[], number[]] = [[], []];
  const rises: Plot["rises"] = [];
  const read = READERS[measure];
  for (const usage of cases) {
    const before = usage.base && read(usage.base);
    const after = read(usage.head);
    if (before === null || after === null) continue;
    head.push(after);
    if (before === undefined) continue;
    base.push(before);
    if (after > before) rises.push({ id: usage.id, before, after });
  }
  if (head.length === 0) return undefined;
  const [was, is] = [Float64Array.from(base).sort(), Float64Array.from(head).sort()];
  const ends = [was[0], was.at(-1), is[0], is.at(-1)].filter((end) => end !== undefined);
  const from = Math.min(...ends);
  const range = Math.max(...ends) - from;
  const bins = range > 0 ? Math.min(32, 4 * Math.ceil(Math.sqrt(head.length) / 2)) : 1;
  const step = range / bins;
  return {
    measure,
    from,
    step,
    base: was.length > 0 ? spreadOf(was, from, step, bins) : undefined,
    head: spreadOf(is, from, step, bins),
    unknown: cases.length - head.length,
    rises: rises.sort((a, b) => b.after - b.before - (a.after - a.before)).slice(0, 3),
  };
}

function spreadOf(sorted: Float64Array, from: number, step: number, length: number): Spread {
  const bins = Array.from({ length }, () => 0);
  for (const value of sorted) {
    const at = step > 0 ? Math.min(length - 1, Math.floor((value - from) / step)) : 0;
    bins[at] = (bins[at] ?? 0) + 1;
  }
  const quantile = (share: number): number => sorted[Math.ceil(share * sorted.length) - 1] ?? 0;
  return { bins, median: quantile(0.5), p95: quantile(0.95) };
}

/** Counted as the suite's own totals are: by the last trial of each side. */
function tagRatesOf(cases: CaseComparison[]): TagRate[] {
  const rates = new Map<string, TagRate>();
  const empty = (): PassCount => ({ passed: 0, total: 0 });
  const add = (tally: PassCount, status: string | undefined): void => {
    tally.total++;
    if (status === "pass") tally.passed++;
  };
  for (const { record, base, status, change } of cases) {
    if (!record.tags) continue;
    for (const tag of new Set(record.tags)) {
      const rate = remember(rates, tag, () => ({ tag, base: empty(), head: empty() }));
      if (base) add(rate.base, lastTrial(base)?.status);
      if (change !== "removed") add(rate.head, status);
    }
  }
  return [...rates.values()];
}
