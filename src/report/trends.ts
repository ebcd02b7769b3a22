import type { Totals } from "../gate/comparison.js";
import type { CaseRun, Run } from "../record/run.js";
import { MARKS, type SuiteFigures, type Trend, type TrendBaseline } from "../record/trend.js";
import { sum } from "../values.js";

/** How the base branch has fared. Every view of it is drawn from this. */
export interface Trends {
  /** Oldest first. */
  baselines: TrendPoint[];
  /** Every case of the latest baseline. */
  cases: CaseTrend[];
  flakiest: CaseTrend[];
  broken: CaseTrend[];
}

export interface TrendPoint extends TrendBaseline {
  suites: SuitePoint[];
  totals: PointTotals;
}

export interface SuitePoint {
  name: string;
  passed: number;
  total: number;
  guarded: number;
  usage: Totals;
}

/** Over all suites. Usage leaves out a suite that never reports it, and is `null` where another does not know it. */
export interface PointTotals {
  passed: number;
  total: number;
  guarded: number;
  tokens: number | null;
  latency_ms: number | null;
  cost_usd: number | null;
}

export interface CaseTrend {
  suite: string;
  id: string;
  /** One of `MARKS` for each baseline since the case was added, so they line up with the end of `baselines`. */
  marks: string;
  /** In how many baselines it wavered. */
  flaky: number;
  /** Where its latest spell of flakiness began, as an index into `baselines`. */
  flaky_since?: number;
  /** The same for its break. Absent for a break that is older than them all. */
  broken_since?: number;
  broken?: CaseRun["broken"];
}

const FLAKIEST = 10;
/** Mixed trials in one baseline, or a failure between passes. Over three failed baselines are a break and a fix. */
const WAVER = /~|(?<=[1~=][-?]*)(?:0[-?]*){1,3}(?=[1~=])/g;
/** So many live passes in a row end a spell of flakiness. */
const CALM = 20;

export function trendsOf(run: Run | undefined): Trends | undefined {
  const trend = run?.trend;
  if (!trend) return undefined;
  const cases = trend.suites.flatMap(({ name, cases }) => {
    const stored = run.suites.find((suite) => suite.name === name)?.cases ?? [];
    const breaks = new Map(stored.filter(({ broken }) => broken).map(({ id, broken }) => [id, broken]));
    return cases.map(([id, marks]): CaseTrend => {
      const broken = breaks.get(id);
      const { flaky, flaky_since } = flakinessOf(marks, trend.baselines.length - marks.length);
      const each = { suite: name, id, marks, flaky, flaky_since };
      return broken ? { ...each, broken, broken_since: indexAt(trend, broken.since) } : each;
    });
  });
  return {
    baselines: pointsOf(trend),
    cases,
    flakiest: cases
      .filter(({ flaky }) => flaky > 0)
      .sort((a, b) => b.flaky - a.flaky)
      .slice(0, FLAKIEST),
    broken: cases.filter(({ broken }) => broken),
  };
}

function indexAt({ baselines }: Trend, date: string): number | undefined {
  const index = baselines.findIndex(({ created_at }) => created_at === date);
  return index < 0 ? undefined : index;
}

function flakinessOf(marks: string, offset: number): Pick<CaseTrend, "flaky" | "flaky_since"> {
  if (!marks.includes(MARKS.flaky) && !marks.includes(MARKS.failed)) return { flaky: 0 };
  const wavers = [...marks.matchAll(WAVER)].map(({ index }) => index);
  const start = wavers.findLast(
    (index, at) => at === 0 || marks.slice(wavers[at - 1], index).split(MARKS.passed).length > CALM,
  );
  return { flaky: wavers.length, flaky_since: start === undefined ? undefined : offset + start };
}

function pointsOf({ baselines, suites }: Trend): TrendPoint[] {
  const rows = baselines.map((_, at) =>
    suites.flatMap(({ name, figures }) => {
      const found = figures[figures.length - baselines.length + at];
      return found ? suitePoint(name, found) : [];
    }),
  );
  const measure = (of: (usage: Totals) => number | null): ((row: SuitePoint[]) => number | null) => {
    const reporting = new Set(rows.flat().flatMap(({ name, usage }) => (of(usage) === null ? [] : name)));
    return (row) => {
      const values = row.filter(({ name }) => reporting.has(name)).map(({ usage }) => of(usage));
      return values.length > 0 && values.every((value) => value !== null) ? sum(values) : null;
    };
  };
  const tokens = measure(({ input_tokens: input, output_tokens: output }) =>
    input === null || output === null ? null : input + output,
  );
  const latency = measure((usage) => usage.latency_ms);
  const cost = measure((usage) => usage.cost_usd);
  return baselines.map((baseline, at) => {
    const row = rows[at] ?? [];
    const all = (key: "passed" | "total" | "guarded"): number => sum(row.map((suite) => suite[key]));
    const counts = { passed: all("passed"), total: all("total"), guarded: all("guarded") };
    const totals = { ...counts, tokens: tokens(row), latency_ms: latency(row), cost_usd: cost(row) };
    return { ...baseline, suites: row, totals };
  });
}

function suitePoint(name: string, figures: SuiteFigures): SuitePoint {
  const [passed, total, guarded, input_tokens, output_tokens, latency_ms, tool_calls, cost_usd] = figures;
  return {
    name,
    passed,
    total,
    guarded,
    usage: { input_tokens, output_tokens, latency_ms, tool_calls, cost_usd },
  };
}
