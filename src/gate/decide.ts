import type { Run, SuiteRun } from "../record/run.js";
import { countOf } from "../values.js";
import { compareCase, removedCase } from "./compare-case.js";
import type { CaseComparison, Comparison, Note, Problem, SuiteComparison } from "./comparison.js";
import { differencesOf } from "./differences.js";
import { completed, lastTrial } from "./history.js";
import { hasDisappeared, isWhole, leftOut, type Matches, unmatchedSuites } from "./match.js";
import { notesOf } from "./notes.js";
import { pairUp, type SuitePair } from "./pairs.js";
import { fail, runProblems, suiteProblems, versionProblem } from "./problems.js";
import { ratesOf } from "./rates.js";
import { slideOf } from "./slide.js";
import { countsOf, suitesFileOf, toAccept } from "./summary.js";
import { suiteTotals, usageOf } from "./usage.js";
import { isRefused, unversionedChanges } from "./version.js";

/** The verdict on a run, with its reasons. Whatever would still need a call is `undecided`. */
export function decide(baseline: Run | undefined, run: Run): Comparison {
  const { matches, suites: pairs } = pairUp(baseline, run);
  const compared = pairs.map((pair) => ({ pair, suite: compareSuite(pair) }));
  const removed = baseline && isWhole(run) ? removedSuites(baseline, run, matches) : [];
  const suites = [...compared.map(({ suite }) => suite), ...removed];

  const versions = compared.flatMap(({ pair }) =>
    versionProblem(pair, isWhole(run) ? unversionedChanges(pair) : pair.head.unversioned),
  );
  const refused = isRefused(run) && versions.length > 0;
  const allErred = run.suites.every(({ cases }) =>
    cases.every(({ trials }) => completed(trials).length === 0),
  );
  const findings = [
    ...(refused ? [] : compared.flatMap(({ pair, suite }) => suiteProblems(pair, suite, allErred))),
    ...versions,
    ...removed.flatMap(disappearance),
  ];
  const merged = findings.filter((problem) => isMerged(problem, run, removed));
  const problems = weighed(run, [
    ...runProblems(baseline, run, suites),
    ...findings.filter((problem) => !merged.includes(problem)),
  ]);
  const notes: Note[] = [
    ...merged.map((problem): Note => ({ code: "merged", suite: problem.suite, problem })),
    ...(run.facts?.behind && run.kind === "run" ? [{ code: "behind" as const, ...run.facts.behind }] : []),
    ...compared.flatMap(({ pair, suite }) => notesOf(pair, suite)),
    ...(run.warnings ?? []).map((message): Note => ({ code: "warning", message })),
  ];
  const verdict = problems[0]?.verdict ?? "pass";
  const [counts, to_accept] = [countsOf(run, suites), toAccept(run, suites, problems)];
  return { verdict, problems, notes, suites, counts, to_accept, head: run, base: baseline };
}

/** A limit that a pull request passed is history on the base branch, and the base's loss is no pull request's. */
function isMerged({ code, suite }: Problem, run: Run, removed: SuiteComparison[]): boolean {
  if (run.kind === "baseline") return code === "increase" || code === "unguarded";
  return code === "removed_suite" && removed.some(({ name, base }) => name === suite && base?.missing);
}

/** The deciding problem first. A failure outranks an error elsewhere, but shards that make no one run have no verdict. */
function weighed(run: Run, problems: Problem[]): Problem[] {
  const rank = ({ code, verdict }: Problem): number => (code === "gap" ? 2 : Number(verdict === "fail"));
  const sorted = problems.sort((a, b) => rank(b) - rank(a));
  if (run.kind !== "run" || !run.facts?.foreign_baseline || sorted[0]?.verdict !== "fail") return sorted;
  // A case that the base branch has since fixed, or added, would look as if this change had broken it.
  const doubted = sorted.map((problem): Problem => ({ ...problem, verdict: "undecided", remedy: "" }));
  return [{ verdict: "undecided", code: "foreign_baseline" }, ...doubted];
}

function compareSuite(pair: SuitePair): SuiteComparison {
  const { head, base, baseline } = pair;
  const differences = differencesOf(pair);
  const cases = pair.cases.map((each) => compareCase(each, differences));
  const removed = baseline ? pair.removed.map((record) => removedCase(baseline, record)) : [];
  const all = cases.concat(removed);
  const moved = base && (base.name !== head.name || base.file !== head.file);
  return {
    name: head.name,
    head,
    base,
    passed: countOf(cases, ({ status }) => status === "pass"),
    total: cases.length,
    guarded: countOf(cases, ({ guarded }) => guarded),
    evidence: evidenceOf(cases),
    moved_from: moved ? { name: base.name, file: base.file } : undefined,
    before: base && {
      passed: countOf(all, ({ base }) => base && lastTrial(base)?.status === "pass"),
      total: countOf(all, ({ base }) => base),
    },
    ...ratesOf(head.cases),
    usage: usageOf(pair),
    differences,
    slide: slideOf(pair),
    cases: all,
  };
}

function evidenceOf(cases: CaseComparison[]): SuiteComparison["evidence"] {
  const counts = { live: 0, replayed: 0, carried: 0 };
  for (const { evidence } of cases) counts[evidence]++;
  return counts;
}

/** A suite whose cases have all moved to others has not been removed. */
function removedSuites(baseline: Run, run: Run, matches: Matches): SuiteComparison[] {
  const removedSuite = (base: SuiteRun): SuiteComparison => ({
    name: base.name,
    base,
    passed: 0,
    total: 0,
    guarded: 0,
    evidence: evidenceOf([]),
    accepted: run.accepted_suites?.findLast(({ suite }) => suite === base.name)?.reason,
    ...ratesOf([]),
    usage: { head: suiteTotals({ ...base, cases: [] }) },
    differences: [],
    cases: leftOut(base, matches).map((record) => removedCase(baseline, record)),
  });
  const gone = unmatchedSuites(baseline, matches).filter((suite) => hasDisappeared(baseline, run, suite));
  return gone.map(removedSuite).filter(({ cases }) => cases.length > 0);
}

function disappearance({ name, accepted, cases, base }: SuiteComparison): Problem[] {
  if (accepted !== undefined || !base) return [];
  const file = suitesFileOf(base.file);
  return [{ ...fail({ code: "removed_suite", name, cases: cases.length, file }), suite: name }];
}
