import type { Answer, Usage as Used } from "../record/answer.js";
import { sameInput } from "../record/case.js";
import type { CaseRun, SuiteRun } from "../record/run.js";
import type { Measure } from "../record/standing.js";
import { countOf, mapValues, sum } from "../values.js";
import type { CaseComparison, Increase, SuiteComparison, Totals } from "./comparison.js";
import { decidingTrials, pinsOfHistory } from "./history.js";
import type { SuitePair } from "./pairs.js";

type Usage = SuiteComparison["usage"];

/** Compares like with like: a new or edited case is in neither total, so adding cases is no increase. */
export function usageOf(suite: SuitePair): Usage {
  const [base, head] = [new Sum(), new Sum()];
  for (const pair of suite.cases) {
    const before = meansBefore(pair.head, pair.base);
    const after = before && meansOf(pair.head);
    if (!before || !after) continue;
    base.add(before, after);
    head.add(after, before);
  }
  return base.cases === 0 ? { head: suiteTotals(suite.head) } : { base: base.totals(), head: head.totals() };
}

/** One case's part in those totals. It has `base` only if it counts in both. */
export function usageOfCase({ record, base, change }: CaseComparison): Usage | undefined {
  const head = change === "removed" ? undefined : meansOf(record);
  return head && { base: meansBefore(record, base), head };
}

/** The mean first trial of each answered case, summed. */
export function suiteTotals({ cases }: SuiteRun): Totals {
  const all = new Sum();
  for (const record of cases) {
    const means = meansOf(record);
    if (means) all.add(means);
  }
  return all.totals();
}

function meansBefore(head: CaseRun, base: CaseRun | undefined): Totals | undefined {
  if (!base || base.members || !sameInput(pinsOfHistory(base), head.pins)) return undefined;
  return meansOf(base) ?? meanOf(base.past?.trials.flatMap((trial) => trial.answer ?? []).slice(-1) ?? []);
}

/** The limits of `gate.max_increase` that are exceeded, or that cannot be checked. */
export function increasesOf({ head, usage }: SuiteComparison): Increase[] {
  const { base } = usage;
  if (!base) return [];
  const limits = Object.entries(head?.gate.max_increase ?? {}) as [Measure, number][];
  return limits
    .map(([measure, limit]) => ({
      measure,
      limit,
      share: growth(measureOf(base, measure), measureOf(usage.head, measure)),
    }))
    .filter(({ share, limit }) => share === null || share > limit + 1e-9);
}

function measureOf(totals: Totals, measure: Measure): number | null {
  if (measure !== "tokens")
    return totals[({ latency: "latency_ms", tool_calls: "tool_calls", cost: "cost_usd" } as const)[measure]];
  const { input_tokens: input, output_tokens: output } = totals;
  return input === null && output === null ? null : (input ?? 0) + (output ?? 0);
}

/** The change as a share of `before`; `Infinity` from nothing to something. */
export function growth(before: number | null, after: number | null): number | null {
  if (before === null || after === null) return null;
  return after === before ? 0 : (after - before) / before;
}

function meansOf(record: CaseRun): Totals | undefined {
  if (record.members) return undefined;
  const answers: Answer[] = [];
  for (const { role, answer } of decidingTrials(record)) if (role === "first" && answer) answers.push(answer);
  return meanOf(answers);
}

/** Each figure's mean, over the answers that give it. */
function meanOf(answers: Answer[]): Totals | undefined {
  if (answers.length === 0) return undefined;
  const mean = (figure: keyof Used): number | null => {
    const known = countOf(answers, ({ usage }) => usage?.[figure] !== undefined);
    return known === 0 ? null : sum(answers.map(({ usage }) => usage?.[figure] ?? 0)) / known;
  };
  const metered = answers.some(({ usage }) => usage);
  return {
    input_tokens: metered ? mean("input_tokens") : null,
    output_tokens: metered ? mean("output_tokens") : null,
    latency_ms: metered ? mean("latency_ms") : null,
    tool_calls: answers.reduce((all, { tool_calls }) => all + (tool_calls?.length ?? 0), 0) / answers.length,
    cost_usd: metered ? mean("cost_usd") : null,
  };
}

/** Adds cases up. One case's unknown figure makes the total unknown. */
class Sum {
  cases = 0;
  private timed = 0;
  private readonly all = { input_tokens: 0, output_tokens: 0, latency_ms: 0, tool_calls: 0, cost_usd: 0 };

  /** A program's first answer has no latency, so that counts only where `other`, the case on the other side, has one too. */
  add(means: Totals, other = means): void {
    const { all } = this;
    this.cases++;
    all.input_tokens += means.input_tokens ?? NaN;
    all.output_tokens += means.output_tokens ?? NaN;
    all.tool_calls += means.tool_calls ?? NaN;
    all.cost_usd += means.cost_usd ?? NaN;
    if (means.latency_ms === null || other.latency_ms === null) return;
    this.timed++;
    all.latency_ms += means.latency_ms;
  }

  totals(): Totals {
    return mapValues(this.all, (total, figure) => {
      if (Number.isNaN(total) || (figure === "latency_ms" ? this.timed : this.cases) === 0) return null;
      return Number.isInteger(total) ? total : Number(total.toPrecision(10));
    }) as Record<keyof Totals, number | null>;
  }
}
