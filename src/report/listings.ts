import type { CaseComparison, Comparison, Problem, SuiteComparison } from "../gate/comparison.js";
import type { Run } from "../record/run.js";
import { plural } from "../text.js";
import { remember } from "../values.js";
import { describeWaived, whyUnguarded } from "./describe.js";
import { oneLine } from "./excerpt.js";
import { describeControl, describeOnset, describeTrials, failureKind, summariseFailure } from "./facts.js";
import { describePassRate } from "./figures.js";

export interface ListedCase {
  suite: SuiteComparison;
  each: CaseComparison;
}

/** One kind of case that a report names, with a few words on each. */
export interface Listing {
  /** For the terminal's column. */
  label: string;
  title: string;
  /** A reviewer must see it without asking, since it changes what green means. */
  prominent?: true;
  has: (each: CaseComparison, run: Run, suite: SuiteComparison) => boolean;
  note: (entry: ListedCase) => string;
}

function resultOf({ each, suite }: ListedCase): string {
  return each.status === "pass" && !each.fall ? "passes" : summariseFailure(each, suite);
}

function clauses(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("; ");
}

function unguardedNote(entry: ListedCase): string {
  const { unguarded, status, change } = entry.each;
  const toldElsewhere = unguarded === "new" || unguarded === "broken" || change === "undecided";
  return clauses(whyUnguarded(entry.each), status !== "pass" && !toldElsewhere && resultOf(entry));
}

function brokenNote(entry: ListedCase): string {
  const { base, cause } = entry.each;
  const onset = describeOnset(entry.each);
  const why = base?.broken ? `since ${base.broken.since.slice(0, 10)}` : cause?.message;
  return clauses(why, onset && `it began ${onset}`, describeControl(entry.each), resultOf(entry));
}

function howDemoted({ record, base }: CaseComparison): string {
  if (record.purpose) return "now a capability case";
  return base?.strict && !record.strict ? "no longer strict" : "has fewer trials";
}

function removedNote({ each, suite }: ListedCase): string {
  return clauses(
    `${each.status === "pass" ? "passed" : "failed"} in the baseline`,
    !suite.head && "its whole suite is removed",
    suite.accepted !== undefined && `accepted: "${oneLine(suite.accepted, 200)}"`,
  );
}

function movedNote({ each: { id, moved_from: from }, suite }: ListedCase): string {
  const elsewhere = from?.suite !== (suite.moved_from ?? suite).name;
  return oneLine(
    clauses(
      from?.id !== id && `was ${from?.id}`,
      elsewhere && `was in ${from?.suite}`,
      "its history is kept",
    ),
    300,
  );
}

/** Of a case that was never tried there is nothing to say but the problem that stopped the run. */
function isUndecided({ change, record }: CaseComparison): boolean {
  return change === "undecided" && record.trials.length > 0;
}

export const LISTINGS: Listing[] = [
  {
    label: "undecided",
    title: "Undecided",
    prominent: true,
    has: isUndecided,
    note: ({ each, suite }) => summariseFailure(each, suite),
  },
  {
    label: "accepted",
    title: "Accepted in accepted.yaml",
    prominent: true,
    has: ({ change }) => change === "accepted",
    note: (entry) => `"${oneLine(entry.each.accepted ?? "", 200)}"; ${resultOf(entry)}`,
  },
  {
    label: "broken",
    title: "Broken, though not by this change",
    prominent: true,
    has: ({ change }, run) => change === "broken" && run.kind === "run",
    note: brokenNote,
  },
  {
    label: "lost guard",
    title: "No longer guarded",
    prominent: true,
    has: ({ lost_guard, demoted }) => lost_guard === true && !demoted,
    note: unguardedNote,
  },
  {
    label: "demoted",
    title: "Demoted",
    prominent: true,
    has: ({ demoted }) => demoted === true,
    note: (entry) => clauses(howDemoted(entry.each), resultOf(entry)),
  },
  {
    label: "removed",
    title: "Removed",
    prominent: true,
    has: ({ change }) => change === "removed",
    note: removedNote,
  },
  {
    label: "new",
    title: "New",
    prominent: true,
    // With no baseline every case is new, which tells nobody anything.
    has: ({ change, unguarded }, _run, suite) =>
      change === "new" && (suite.base !== undefined || unguarded === "new"),
    note: resultOf,
  },
  {
    label: "edited",
    title: "Edited",
    prominent: true,
    has: ({ change }) => change === "edited",
    note: resultOf,
  },
  {
    label: "regraded",
    title: "Graded differently",
    prominent: true,
    has: ({ change, regraded }) => regraded === true && change !== "accepted" && change !== "edited",
    note: (entry) =>
      entry.each.change === "regressed" ? "regressed" : clauses(resultOf(entry), describeWaived(entry.each)),
  },
  {
    label: "moved",
    title: "Renamed or moved",
    has: ({ moved_from }) => moved_from !== undefined,
    note: movedNote,
  },
  {
    label: "improved",
    title: "Improved",
    has: ({ change }) => change === "improved",
    note: ({ each }) => describeTrials(each),
  },
  {
    label: "noise",
    title: "Noise: flipped, and flipped back",
    has: ({ change }) => change === "noise",
    note: ({ each, suite }) => {
      const source = each.cause?.kind === "judge" ? "the judge's noise: " : "";
      return `${source}${oneLine(each.cause?.message ?? "", 200)}; ${summariseFailure(each, suite)}`;
    },
  },
  {
    label: "waived",
    title: "Not yet guarded by every grader",
    has: ({ waived, regraded }) => waived !== undefined && !regraded,
    note: (entry) => clauses(resultOf(entry), describeWaived(entry.each)),
  },
  {
    label: "capability",
    title: "Capability cases, which never block",
    has: ({ unguarded, demoted }) => unguarded === "capability" && !demoted,
    note: resultOf,
  },
  {
    label: "unguarded",
    title: "Unguarded",
    has: ({ unguarded }) => unguarded !== undefined && unguarded !== "capability",
    note: unguardedNote,
  },
  {
    label: "pass rate",
    title: "Pass rates",
    has: ({ pass_rate }, run) =>
      pass_rate !== undefined && (run.trials > 1 || (pass_rate > 0 && pass_rate < 1)),
    note: ({ each }) => describePassRate(each),
  },
];

/** The cases that `has` picks. Those that fail come first, so that a shortened list keeps them. */
export function casesThat(suites: SuiteComparison[], run: Run, has: Listing["has"]): ListedCase[] {
  const failing: ListedCase[] = [];
  const passing: ListedCase[] = [];
  for (const suite of suites) {
    for (const each of suite.cases.filter((one) => has(one, run, suite)))
      (each.status === "pass" && (each.pass_rate ?? 1) === 1 ? passing : failing).push({ suite, each });
  }
  return failing.concat(passing);
}

export interface NoteGroups {
  groups: { note: string; entries: ListedCase[] }[];
  omitted: number;
}

/** Cases with the same note share a line. */
export function groupByNote(
  entries: ListedCase[],
  note: Listing["note"],
  most: { lines: number; names: number },
): NoteGroups {
  const byNote = new Map<string, ListedCase[]>();
  let named = 0;
  for (const entry of entries.slice(0, most.names)) {
    const text = note(entry);
    if (byNote.size >= most.lines && !byNote.has(text)) continue;
    remember(byNote, text, () => []).push(entry);
    named++;
  }
  return {
    groups: [...byNote].map(([note, entries]) => ({ note, entries })),
    omitted: entries.length - named,
  };
}

/** "2 retrieval failures, 1 wrong answer", where several failures are not all wrong answers. */
export function describeKinds(entries: ListedCase[]): string | undefined {
  const kinds = new Map<string, number>();
  for (const { each, suite } of entries) {
    const kind = failureKind(each, suite) ?? "wrong answer";
    kinds.set(kind, (kinds.get(kind) ?? 0) + 1);
  }
  if (entries.length < 2 || kinds.get("wrong answer") === entries.length) return undefined;
  return [...kinds].map(([kind, cases]) => plural(cases, kind)).join(", ");
}

/** Whether a problem only sums up cases that a report lists one by one. */
export function sumsUpCases({ code, suite: name }: Problem, { suites }: Comparison): boolean {
  if (code === "regression" || code === "broken") return true;
  return (
    ["error", "no_baseline", "lost_baseline"].includes(code) &&
    suites.some((suite) => suite.name === name && suite.cases.some(isUndecided))
  );
}

/**
 * Whether a comment is worth anybody's time: the verdict is not a pass, the pass guards nothing, or this change
 * did something to a case. What every other pull request would be told as well is left to the job's summary.
 */
export function hasNews({ verdict, suites, head }: Comparison): boolean {
  if (verdict !== "pass" || suites.every(({ guarded }) => guarded === 0)) return true;
  const isNews: Listing["has"] = (each, run, suite) =>
    each.change === "improved" ||
    (!each.base?.broken && LISTINGS.some(({ prominent, has }) => prominent && has(each, run, suite)));
  return suites.some((suite) => suite.cases.some((each) => isNews(each, head, suite)));
}
