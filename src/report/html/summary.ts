import type { Comparison, SuiteComparison } from "../../gate/comparison.js";
import type { Run, SuiteRun } from "../../record/run.js";
import { asText, clip } from "../../text.js";
import { isFields } from "../../values.js";
import { entriesAsYaml, problemsForReviewer } from "../accept.js";
import { describeBaseline, describeEvidence, describeTally, headline, notesToShow } from "../describe.js";
import { firedGrades } from "../facts.js";
import { describeJudges, describeUsage } from "../figures.js";
import type { ListedCase } from "../listings.js";
import { describeProblem } from "../problems.js";
import {
  type CaseRow,
  CHANGES,
  type RunFacts,
  type SuiteSetup,
  type SuiteSummary,
  type Summary,
} from "./data.js";
import { isEdited, openingTrial, statusMarks } from "./detail.js";
import { measuresOf } from "./measures.js";

const PREVIEW = 80;

/** Within one change the failing cases lead, and otherwise the cases keep the order of their files. */
export function flipsFirst({ suites }: Comparison): ListedCase[] {
  const rank = ({ each }: ListedCase): number =>
    2 * CHANGES.indexOf(each.change) + Number(each.status === "pass");
  return suites
    .flatMap((suite) => suite.cases.map((each) => ({ suite, each })))
    .sort((a, b) => rank(a) - rank(b));
}

export function summarise(comparison: Comparison, cases: ListedCase[], starts: number[]): Summary {
  const { verdict, head, base, suites } = comparison;
  const baseline = describeBaseline(comparison);
  const indexes = new Map(suites.map((suite, at) => [suite, at]));
  return {
    verdict,
    headline: headline(comparison),
    overview: [
      describeTally(suites),
      ...describeEvidence(comparison),
      ...(baseline ? [`baseline ${baseline}`] : []),
    ],
    problems: problemsForReviewer(comparison).map((problem) => ({
      ...describeProblem(problem),
      verdict: problem.verdict,
      code: problem.code,
    })),
    notes: notesToShow(comparison),
    to_accept: comparison.to_accept.map(({ file, entries }) => ({ file, yaml: entriesAsYaml(entries) })),
    head: runFacts(head),
    base: base && base.id !== head.id ? runFacts(base) : undefined,
    reuses: suites.some(({ evidence }) => evidence.replayed + evidence.carried > 0),
    suites: suites.map(suiteSummary),
    rows: cases.map((listed) => rowOf(listed, indexes.get(listed.suite) ?? 0, head)),
    starts,
  };
}

function runFacts({ id, kind, created_at, commit, filter, spend, noflip, changed_files }: Run): RunFacts {
  return { id, kind, created_at, commit, filter, spend, noflip, changed_files };
}

function setupOf({ file, version, gate, target, graders, judges }: SuiteRun): SuiteSetup {
  return { file, version, gate, target, graders, judges };
}

function suiteSummary(suite: SuiteComparison): SuiteSummary {
  const { name, passed, total, before, pass_at_k, pass_hat_k, interval, head, base } = suite;
  return {
    name,
    passed,
    total,
    before,
    pass_at_k,
    pass_hat_k,
    interval,
    head: head && setupOf(head),
    base: base && setupOf(base),
    differences: [...suite.differences, ...(base && head ? setupEdits(base, head) : [])],
    usage: describeUsage(suite),
    judges: describeJudges(suite),
    ...measuresOf(suite.cases),
  };
}

/** Edits that cannot explain a flip, so the gate does not list them, but that a reviewer looks for. */
function setupEdits(base: SuiteRun, head: SuiteRun): SuiteSummary["differences"] {
  const names = { file: "the suite's file", version: "the version", gate: "the gate's settings" };
  return (["file", "version", "gate"] as const)
    .map((key) => ({ what: names[key], before: asText(base[key]), after: asText(head[key]) }))
    .filter(({ before, after }) => before !== after);
}

function rowOf(listed: ListedCase, suite: number, run: Run): CaseRow {
  const { id, change, status, history, unguarded, evidence, record } = listed.each;
  // A baseline's history goes on into its own trials, which have a strip of their own.
  const repeats = run.kind === "baseline" && change !== "removed";
  const own = repeats ? record.trials.filter((trial) => trial.in_history).length : 0;
  const fired = firedGrades(openingTrial(listed.each)).map(({ name }) => name);
  return {
    id,
    suite,
    change,
    status,
    evidence: evidence === "live" || change === "removed" ? undefined : evidence,
    unguarded: unguarded && true,
    edit: editOf(listed),
    tags: record.tags,
    preview: previewOf(record.input),
    fired: fired.length > 0 ? [...new Set(fired)] : undefined,
    history: history.slice(0, history.length - own),
    marks: change === "removed" ? "" : statusMarks(record.trials),
  };
}

function editOf({ each, suite }: ListedCase): CaseRow["edit"] {
  if (each.change === "removed") return "removed";
  if (!each.base) return suite.base && "new";
  return isEdited(each, suite) ? "edited" : each.moved_from && "moved";
}

/** Of a conversation, the last turn says most. */
function previewOf(input: unknown): string {
  const last: unknown = Array.isArray(input) ? input.at(-1) : undefined;
  const text = asText(isFields(last) ? (last.content ?? input) : (input ?? ""));
  // Through bytes, since a slice of a string keeps all of it in memory.
  return text.length <= PREVIEW ? text : Buffer.from(clip(text, PREVIEW)).toString();
}
