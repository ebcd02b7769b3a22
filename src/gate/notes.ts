import { usesGrader } from "../record/grader-types.js";
import { listSome, plural } from "../text.js";
import { failingJudges } from "./cause.js";
import type { Note, SuiteComparison } from "./comparison.js";
import type { SuitePair } from "./pairs.js";

/** What a reviewer should know about a suite, though it blocks nothing. */
export function notesOf(pair: SuitePair, suite: SuiteComparison): Note[] {
  const notes = [
    ...judgeDrift(pair),
    ...servedJudges(suite),
    ...promotions(suite),
    ...strayAcceptances(pair),
    ...unreportedCalls(pair),
  ];
  if (pair.lacksBaseline && pair.run.kind === "run") {
    notes.push({ message: "There is no baseline for this suite, so no case is guarded yet." });
  }
  if (pair.base?.slid && pair.run.kind === "run") {
    notes.push({ message: "The base branch has itself slid, so this run is not tested for a broad slide." });
  }
  return notes.map((note) => ({ ...note, suite: suite.name }));
}

function judgeDrift({ cases }: SuitePair): Note[] {
  const rechecked = cases.flatMap(({ head: { id, rechecked }, history }) =>
    rechecked && rechecked.status !== "error"
      ? [{ id, trial: rechecked, passedBefore: history.marks.includes("1") }]
      : [],
  );
  const passes = rechecked.filter(({ passedBefore }) => passedBefore);
  const failures = rechecked.filter(({ passedBefore }) => !passedBefore);
  const note = (change: string, changed: { id: string }[], of: number, before: string): Note => ({
    message: `Judge drift: ${change} ${changed.length} of ${plural(of, "stored answer")} that it ${before} before: ${listSome(changed.map(({ id }) => id).sort())}.`,
    remedy:
      "These answers have not changed; the judge has. Check it with `noflip calibrate`, or pin another model.",
  });
  const stricter = [...new Set(passes.flatMap(({ trial }) => failingJudges(trial)))].sort().map((judge) => {
    const changed = passes.filter(({ trial }) => failingJudges(trial).includes(judge));
    return note(`${judge} now fails`, changed, passes.length, "passed");
  });
  const laxer = failures.filter(({ trial }) => trial.status === "pass");
  return laxer.length > 0
    ? [...stricter, note("a judge now passes", laxer, failures.length, "failed")]
    : stricter;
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

/** A log or a module may leave out a list that is empty. One that never reports its calls looks the same. */
function unreportedCalls({ head }: SuitePair): Note[] {
  if (!usesGrader(head, "tool_calls")) return [];
  const answers = head.cases.flatMap(({ trials }) => trials.flatMap(({ answer }) => answer ?? []));
  if (answers.length === 0 || answers.some(({ tool_calls }) => tool_calls)) return [];
  return [
    {
      message: "No answer reported its tool calls, so each was graded as having made none.",
      remedy: "Have the target give `tool_calls`, as an empty list where there were none.",
    },
  ];
}
