import { showLocation } from "../../errors.js";
import type { Comparison } from "../../gate/comparison.js";
import { clip, count, plural } from "../../text.js";
import {
  answerFacts,
  describeGrade,
  describeTrials,
  failingTrial,
  failureKind,
  firedGrades,
  gradeFacts,
  summariseFailure,
} from "../describe.js";
import { bothEnds } from "../excerpt.js";
import { describeKinds, type Entry, type Listing, rowsOf } from "../listings.js";
import { block, code, prose } from "./escape.js";

/** How much of a comparison one attempt at the report shows. */
export interface Detail {
  /** Failures shown with their answers. */
  failures: number;
  /** Characters of one answer. */
  length: number;
  /** Lines in one list. */
  rows: number;
  /** Cases named in one list. */
  names: number;
}

export interface View {
  comparison: Comparison;
  detail: Detail;
}

export function more(omitted: number): string[] {
  return omitted > 0 ? [`- and ${count(omitted)} more`] : [];
}

export function fold(summary: string, blocks: string[]): string {
  return ["<details>", `<summary>${summary}</summary>\n`, `${blocks.join("\n\n")}\n`, "</details>"].join(
    "\n",
  );
}

export function listCases(entries: Entry[], note: Listing["note"], view: View): string {
  const { rows, omitted } = rowsOf(entries, note, view.detail);
  const lines = rows.map(
    (row) => `- ${row.entries.map((entry) => nameOf(entry, view)).join(", ")}: ${prose(row.note)}`,
  );
  return [...lines, ...more(omitted)].join("\n");
}

/** The cases that block: the first few in full, and the others by name. */
export function failures(entries: Entry[], view: View): string[] {
  const full = entries.slice(0, view.detail.failures);
  const rest = entries.slice(full.length);
  const kinds = describeKinds(entries);
  const blocks = [...(kinds ? [`By kind: ${kinds}.`] : []), ...full.flatMap((entry) => failure(entry, view))];
  if (rest.length === 0) return blocks;
  const list = listCases(rest, ({ each, suite }) => summariseFailure(each, suite), view);
  return [...blocks, full.length > 0 ? fold(`${plural(rest.length, "more case")} like these`, [list]) : list];
}

function nameOf({ suite, each }: Entry, { comparison }: View): string {
  return code(comparison.suites.length > 1 ? `${clip(suite.name, 60)}/${each.id}` : each.id);
}

function failure(entry: Entry, view: View): string[] {
  const { each, suite } = entry;
  const { length } = view.detail;
  const trial = failingTrial(each);
  const grades = firedGrades(trial).slice(0, 5);
  const kind = failureKind(each, suite);
  const reasons = grades.map((grade) => {
    const judge = grade.model ? ` (judged by ${code(grade.model)})` : "";
    return `- ${code(grade.name)} ${prose(bothEnds(describeGrade(grade), length), length)}${judge}`;
  });
  const facts = [
    ...grades.flatMap((grade) => (trial ? gradeFacts(grade, trial, length) : [])),
    ...(trial?.problem ? [{ label: "problem", text: clip(trial.problem, length) }] : []),
    ...answerFacts(each, length),
  ];
  const cause = each.cause ? [`- Likely cause: ${prose(each.cause.message)}.`] : [];
  return [
    `#### ${nameOf(entry, view)} ${each.change}${kind ? `: ${kind}` : ""}`,
    [...reasons, ...cause, `- ${code(showLocation(each.record))} ${describeTrials(each)}.`].join("\n"),
    block(facts),
  ];
}
