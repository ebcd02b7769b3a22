import type { CaseRun, Run, Shard, SuiteRun } from "../record/run.js";
import { remember, sum } from "../values.js";
import type { Matches } from "./match.js";
import { pairUp } from "./pairs.js";

/** Cases that must stay together: one case, or a group grader with its members. */
interface Unit {
  key: string;
  cases: CaseRun[];
  ms?: number;
}

/**
 * Keeps one shard's cases. The slowest go first, each to the shard with least to do. Every shard works this
 * out for itself from the same suites and baseline, so they agree without talking.
 */
export function takeShard(baseline: Run | undefined, run: Run, shard: Shard): Run {
  const { matches } = pairUp(baseline, run);
  const units = run.suites.flatMap((suite) => unitsOf(suite, matches));
  const timed = units.flatMap(({ ms }) => ms ?? []);
  const usual = sum(timed) / timed.length || 1;
  const weight = ({ ms, cases }: Unit): number => 1 + (ms ?? usual * cases.length);
  units.sort((a, b) => weight(b) - weight(a) || (a.key < b.key ? -1 : 1));
  const loads = Array.from({ length: shard.count }, () => 0);
  const ours = new Set<CaseRun>();
  for (const unit of units) {
    const lightest = loads.indexOf(Math.min(...loads));
    loads[lightest] = (loads[lightest] ?? 0) + weight(unit);
    if (lightest === shard.index - 1) for (const record of unit.cases) ours.add(record);
  }
  const suites = run.suites.map((suite) => ({
    ...suite,
    cases: suite.cases.filter((record) => ours.has(record)),
  }));
  return { ...run, shard, suites, baseline_part: baseline && partOf(baseline, matches, ours, shard) };
}

/** The first shard also carries what no case of the run claims: removed cases and other suites. */
function partOf(baseline: Run, { cases }: Matches, ours: Set<CaseRun>, shard: Shard): Run {
  const owned = new Map([...cases].map(([head, { record }]) => [record, ours.has(head)]));
  const suites = baseline.suites.map((base) => ({
    ...base,
    cases: base.cases.filter((record) => owned.get(record) ?? shard.index === 1),
  }));
  return { ...baseline, suites };
}

function unitsOf(suite: SuiteRun, matches: Matches): Unit[] {
  // Groups that share a member are joined under one root.
  const parents = new Map<string, string>();
  const rootOf = (id: string): string => {
    const parent = parents.get(id);
    return parent === undefined ? id : rootOf(parent);
  };
  for (const { id, members } of suite.cases) {
    for (const member of members ?? []) if (rootOf(member) !== id) parents.set(rootOf(member), id);
  }
  const units = new Map<string, Unit>();
  for (const record of suite.cases) {
    const key = `${suite.name}\n${rootOf(record.id)}`;
    const unit = remember(units, key, (): Unit => ({ key, cases: [] }));
    unit.cases.push(record);
    const base = matches.cases.get(record)?.record;
    const ms = base && durationOf(base);
    if (ms !== undefined) unit.ms = (unit.ms ?? 0) + ms;
  }
  return [...units.values()];
}

function durationOf({ trials }: CaseRun): number | undefined {
  const answered = trials.filter(({ answer }) => answer);
  if (answered.length === 0) return undefined;
  const calls = answered.flatMap(({ answer, grades }) => [answer, ...grades]);
  return sum(calls.map((call) => call?.usage?.latency_ms ?? 0)) / answered.length;
}
