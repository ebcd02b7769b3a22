import { listSome, plural } from "../text.js";
import { failingJudges } from "./cause.js";
import type { Note, SuiteComparison } from "./comparison.js";
import type { SuitePair } from "./pairs.js";

/** What a reviewer should know about a suite, though it blocks nothing. */
export function notesOf(pair: SuitePair, suite: SuiteComparison): Note[] {
  const notes = [
    ...judgeDrift(suite),
    ...servedJudges(suite),
    ...promotions(suite),
    ...strayAcceptances(pair),
  ];
  if (pair.lacksBaseline && pair.run.kind === "run") {
    notes.push({ message: "There is no baseline for this suite, so no case is guarded yet." });
  }
  if (pair.base?.slid && pair.run.kind === "run") {
    notes.push({ message: "The base branch has itself slid, so this run is not tested for a broad slide." });
  }
  return notes.map((note) => ({ ...note, suite: suite.name }));
}

function judgeDrift({ cases }: SuiteComparison): Note[] {
  const rechecked = cases.flatMap(({ id, record: { rechecked } }) =>
    rechecked && rechecked.status !== "error" ? [{ id, judges: failingJudges(rechecked) }] : [],
  );
  return [...new Set(rechecked.flatMap(({ judges }) => judges))].sort().map((judge) => {
    const ids = rechecked.filter(({ judges }) => judges.includes(judge)).map(({ id }) => id);
    return {
      message: `Judge drift: ${judge} now fails ${ids.length} of ${plural(rechecked.length, "stored answer")} that it passed before: ${listSome(ids.sort())}.`,
      remedy:
        "These answers have not changed; the judge has. Check it with `noflip calibrate`, or pin another model.",
    };
  });
}

function servedJudges({ differences }: SuiteComparison): Note[] {
  return differences
    .filter(({ kind }) => kind === "judge_model")
    .map(({ what, before, after }) => ({
      message: `Since the baseline, ${what} went from ${before} to ${after}.`,
    }));
}

function promotions({ cases }: SuiteComparison): Note[] {
  const ids = cases.filter(({ promote }) => promote).map(({ id }) => id);
  if (ids.length === 0) return [];
  return [
    {
      message: `${plural(ids.length, "capability case")} now passing steadily: ${listSome(ids.sort())}.`,
      remedy: "Promote them to guarded cases: remove `purpose: capability` and raise `version`.",
    },
  ];
}

function strayAcceptances({ head, base }: SuitePair): Note[] {
  if (!head.accepted || head.cases.length !== head.size) return [];
  const known = new Set([...head.cases, ...(base?.accepted ?? [])].map(({ id }) => id));
  const stray = head.accepted.map(({ id }) => id).filter((id) => !known.has(id));
  return stray.length > 0
    ? [{ message: `accepted.yaml names cases that the suite lacks: ${listSome(stray)}.` }]
    : [];
}
