import { useEffect, useMemo, useState } from "preact/hooks";
import type { Trial } from "../../../record/trial.js";
import { asText } from "../../../text.js";
import { once } from "../../../values.js";
import type { Detail, Row } from "../data.js";
import { CHANGES } from "../terms.js";
import type { Route } from "./route.js";
import { beforeOf, loadBatch, suiteOf, summary } from "./store.js";

/** The filters by outcome, under their names. */
export const GROUPS = new Map<string, (row: Row) => boolean>([
  ...CHANGES.map((change) => [change, (row: Row) => row.change === change] as const),
  ["failing", (row) => row.status === "fail" && row.change !== "removed"],
  ["unguarded", (row) => row.unguarded !== undefined],
]);

const rowTexts = once(() =>
  summary.rows.map((row) =>
    [row.id, suiteOf(row).name, row.preview, row.tags, row.fired].join("\n").toLowerCase(),
  ),
);

const loadDetailTexts = once(async () => {
  const texts: string[] = [];
  for (const batch of summary.starts.keys()) {
    for (const detail of await loadBatch(batch)) texts.push(textOf(detail));
  }
  return texts;
});

/** The rows that the route asks for. The answers are read on the first search; until then it is `partial`. */
export function useMatches({ q = "", show = "", in: suite, tag, grader }: Route): {
  rows: Row[];
  partial: boolean;
} {
  const [texts, setTexts] = useState<string[]>();
  const searching = q.trim() !== "";
  useEffect(() => {
    if (searching) loadDetailTexts().then(setTexts, () => setTexts([]));
  }, [searching]);
  const rows = useMemo(() => {
    const words = q.toLowerCase().match(/\S+/g) ?? [];
    const inGroup = GROUPS.get(show);
    return summary.rows.filter(
      (row, at) =>
        (!inGroup || inGroup(row)) &&
        (!suite || suiteOf(row).name === suite) &&
        (!tag || row.tags?.includes(tag)) &&
        (!grader || row.fired?.includes(grader)) &&
        words.every((word) => rowTexts()[at]?.includes(word) || texts?.[at]?.includes(word)),
    );
  }, [q, show, suite, tag, grader, texts]);
  return { rows, partial: searching && !texts };
}

function textOf(detail: Detail): string {
  const { record, trials } = detail;
  const before = beforeOf(detail);
  const said = ({ answer, problem, grades }: Trial): unknown[] => [
    answer?.output,
    answer?.tool_calls?.map(({ name, args }) => [name, args]),
    answer?.retrieved?.map(({ id }) => id),
    problem,
    ...grades.map(({ reason }) => reason),
  ];
  return [
    record.input,
    record.vars,
    record.expected,
    ...(before ? said(before) : []),
    ...trials.flatMap(said),
  ]
    .map(asText)
    .join("\n")
    .toLowerCase();
}
