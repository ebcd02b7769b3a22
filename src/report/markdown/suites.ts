import type { Difference, SuiteComparison } from "../../gate/comparison.js";
import { count } from "../../text.js";
import { describeTally } from "../describe.js";
import { changedLines, excerpts } from "../excerpt.js";
import { describeJudges, describeRates, describeUsage, FIGURES } from "../figures.js";
import { more, type View } from "./cases.js";
import { block, cell, code, prose } from "./escape.js";

export interface Section {
  title: string;
  blocks: string[];
}

/** What concerns whole suites, in the order of reading. */
export function suiteSections(view: View): Section[] {
  const suites = view.comparison.suites.filter(({ head }) => head);
  const list = (title: string, lines: (suite: SuiteComparison) => string[]): Section[] => {
    const all = suites.flatMap((suite) =>
      lines(suite).map((line) => `- ${suites.length > 1 ? `${code(suite.name)}: ` : ""}${line}`),
    );
    const shown = all.slice(0, view.detail.rows);
    return all.length > 0
      ? [{ title, blocks: [[...shown, ...more(all.length - shown.length)].join("\n")] }]
      : [];
  };
  return [
    ...(suites.length > 1 ? list("Suites", (suite) => [describeTally([suite])]) : []),
    ...list("What differs from the baseline", (suite) =>
      suite.differences.map((each) => difference(each, view)),
    ),
    ...list("pass@k and pass^k", (suite) =>
      describeRates(suite).map((line) => line.replace(/pass[@^]\d+/g, "`$&`")),
    ),
    ...list("Judges", (suite) =>
      describeJudges(suite).map(({ name, text }) => `${code(name)}: ${prose(text)}`),
    ),
  ];
}

export function usageTable({ comparison, detail }: View): string {
  const suites = comparison.suites.filter(({ head }) => head);
  const row = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  // Two dollar signs in one cell would make a formula.
  const figures = (suite: SuiteComparison): string[] =>
    describeUsage(suite).map(({ text }) => text.replace(/\$[\d.]+/g, "`$&`"));
  return [
    row(["suite", ...FIGURES.map(({ name }) => name)]),
    row([":--", ...FIGURES.map(() => "--:")]),
    ...suites.slice(0, detail.rows).map((suite) => row([cell(suite.name), ...figures(suite)])),
    ...(suites.length > detail.rows ? [row([`and ${count(suites.length - detail.rows)} more`])] : []),
  ].join("\n");
}

function difference({ what, before, after }: Difference, { detail }: View): string {
  if ((before === undefined && after === undefined) || detail.failures === 0) return prose(what);
  const [was, is] = excerpts(...changedLines(before ?? "[none]", after ?? "[none]"), detail.length);
  if (was && is && was.length + is.length <= 80) return `${prose(what)}: ${code(was)} → ${code(is)}`;
  const facts = [
    { label: "before", text: was },
    { label: "after", text: is },
  ].filter(({ text }) => text !== "");
  return `${prose(what)}\n${block(facts).replace(/^/gm, "  ")}`;
}
