// One case as the page shows it, at each of the sizes that a large report falls back to.
import { isDeepStrictEqual } from "node:util";
import { showLocation } from "../../errors.js";
import type { CaseComparison, Comparison, SuiteComparison } from "../../gate/comparison.js";
import { completed, historyOf, passed, passesIn } from "../../gate/history.js";
import type { CaseRun } from "../../record/run.js";
import { type CapturedCall, type Trial, USER_CALL } from "../../record/trial.js";
import { asText, clip } from "../../text.js";
import { isFields, mapValues, valueAt } from "../../values.js";
import { describeWaived, whyUnguarded } from "../describe.js";
import { excerpts, keepEnds } from "../excerpt.js";
import {
  causeFacts,
  describeControl,
  describeOnset,
  describeTrials,
  type Fact,
  failingTrial,
  failureKind,
} from "../facts.js";
import { describePassRate } from "../figures.js";
import type { ListedCase } from "../listings.js";
import { type CaseDetail, type Question, type ShownCall, type ShownTrial, STATUS_MARKS } from "./data.js";

/** Of a captured reply, and of each text once traces are left out. */
const LENGTHS = { reply: 4000, traces: 1000, answers: 120 };

const EVIDENCE = {
  live: undefined,
  replayed: "replayed: the program ran on stored replies",
  carried: "carried: the baseline's result stands",
};

export function statusMarks(trials: Trial[]): string {
  return trials.map(({ status }) => STATUS_MARKS[status]).join("");
}

/** Today's failure, if there is one: of a case that flipped back, that is what a reader came to see. */
export function openingTrial(each: CaseComparison): Trial | undefined {
  const failure = each.change === "improved" ? undefined : failingTrial(each);
  return failure && each.record.trials.includes(failure) ? failure : each.after;
}

/** Whether the case itself was edited. A change of the suite's graders is listed once, and not for each case. */
export function isEdited({ base, record }: CaseComparison, suite: SuiteComparison): boolean {
  if (!base) return false;
  if (base.pins.input !== record.pins.input) return true;
  if (base.pins.grading === record.pins.grading) return false;
  return (
    !suite.differences.some(({ kind }) => kind === "grader") ||
    asText(questionOf(base)) !== asText(questionOf(record))
  );
}

export function detailOf(
  comparison: Comparison,
  listed: ListedCase,
  left_out: CaseDetail["left_out"],
): CaseDetail {
  const { each, suite } = listed;
  const { record, base, cause, change } = each;
  const past = pastOf(comparison, each);
  const after = openingTrial(each);
  const before =
    change === "improved" || change === "removed" ? each.before : (past.findLast(passed) ?? each.before);
  const controls = (change !== "removed" && record.controls) || [];
  const own = change === "removed" ? [] : record.trials;
  const bases = (before && !past.includes(before) ? [before] : past).concat(controls);
  const heads = record.rechecked ? [...own, record.rechecked] : own;
  const regrading = record.regraded?.find(({ status }) => status === "error");
  const length = left_out === "traces" || left_out === "answers" ? LENGTHS[left_out] : undefined;
  const brief = length
    ? excerpts(before?.answer?.output ?? "", after?.answer?.output ?? "", length)
    : undefined;
  const show = (trial: Trial, opens: boolean, output?: string): ShownTrial | null => {
    if (length) return opens ? briefTrial(trial, output ?? "", length) : null;
    return opens || !left_out || !past.includes(trial) ? wholeTrial(trial) : null;
  };
  const question = (of: CaseRun): Question =>
    length ? { input: clip(asText(of.input), length) } : questionOf(of);
  return {
    location: showLocation(record),
    question: question(record),
    was: base && isEdited(each, suite) ? question(base) : undefined,
    cause: cause && { kind: cause.kind, message: cause.message },
    departure: cause?.departure && (length ? { summary: cause.departure.summary } : cause.departure),
    standing: standingOf(listed),
    bases: bases.map((trial) => show(trial, trial === before, brief?.[0])),
    heads: heads.map((trial) => show(trial, trial === after, brief?.[1])),
    before: before ? bases.lastIndexOf(before) : -1,
    after: after ? heads.lastIndexOf(after) : -1,
    controls: statusMarks(controls) || undefined,
    regraded: each.history_before_regrading === undefined ? undefined : true,
    regrading: regrading && briefTrial(regrading, "", LENGTHS.traces),
    left_out: left_out === "history" && past.length < 2 ? undefined : left_out,
  };
}

function questionOf(record: CaseRun): Question {
  const { input, turns, user, members, vars, context, attachments, expected, extra_graders } = record;
  return { input, turns, user, members, vars, context, attachments, expected, extra_graders };
}

/** The trials behind the last marks of the row's history. */
function pastOf({ head, base }: Comparison, each: CaseComparison): Trial[] {
  const { record, change } = each;
  if (change !== "removed") {
    if (head.kind === "baseline") return record.past?.trials ?? [];
    if (record.regraded) return completed(record.regraded);
  }
  return base && each.base ? historyOf(base, each.base).trials : [];
}

/** Of the replies to single turns only the outputs stay, since the messages hold the rest. */
function wholeTrial(trial: Trial): ShownTrial {
  const { answer, calls } = trial;
  if (!calls && !answer?.turns) return trial as ShownTrial;
  const turns = answer?.turns?.map(({ output }) => ({ output }));
  return { ...trial, answer: answer && { ...answer, turns }, calls: calls && shownCalls(calls) };
}

function briefTrial(
  { role, status, evidence, answer, problem, grades }: Trial,
  output: string,
  length: number,
): ShownTrial {
  return {
    role,
    status,
    evidence,
    answer: answer && { output, usage: answer.usage, stop: answer.stop },
    problem: problem && keepEnds(problem, length),
    grades: grades.map(({ name, status, turn, reason }) => ({
      name,
      status,
      turn,
      reason: reason && clip(reason, length),
    })),
  };
}

function shownCalls(calls: CapturedCall[]): ShownCall[] {
  const previous = new Map<string, unknown>();
  return calls.map(({ via, key, path, status, latency_ms, request, reply, binary }, at) => {
    const news = newsIn(request, previous.get(via + path));
    previous.set(via + path, request);
    const text = binary ? "[not text]" : keepEnds(reply, LENGTHS.reply);
    return {
      number: at + 1,
      key,
      path,
      status,
      latency_ms,
      news,
      reply: text,
      simulated: via === USER_CALL || undefined,
    };
  });
}

/** An agent's every request repeats all that went before. Without the repeats a trial's requests read as one story. */
function newsIn(request: unknown, previous: unknown): unknown {
  if (!isFields(request) || !isFields(previous)) return request;
  const news = mapValues(request, (value, key) => {
    const old = valueAt(previous, [key]);
    if (isDeepStrictEqual(value, old)) return undefined;
    const goesOn =
      Array.isArray(value) && Array.isArray(old) && isDeepStrictEqual(value.slice(0, old.length), old);
    return goesOn ? value.slice(old.length) : value;
  });
  const dropped = Object.keys(previous).filter((key) => !Object.hasOwn(request, key));
  return { ...news, ...Object.fromEntries(dropped.map((key) => [key, null])) };
}

/** Where the case stands with the gate. */
function standingOf({ each, suite }: ListedCase): Fact[] {
  const { record, base, cause, fall, moved_from, history, history_before_regrading: old } = each;
  const broken = record.broken ?? (each.change === "broken" ? base?.broken : undefined);
  const facts: Record<string, string | false | undefined> = {
    Remedy: cause?.remedy,
    "Changed files": !cause?.departure && causeFacts(each, Infinity)[0]?.text,
    Kind: failureKind(each, suite),
    Accepted: each.accepted,
    Fall: fall && describeTrials(each),
    Control: describeControl(each),
    Evidence: each.change !== "removed" && EVIDENCE[each.evidence],
    "Broken since":
      broken && `${broken.since.slice(0, 10)}${broken.commit ? `, commit ${broken.commit.slice(0, 7)}` : ""}`,
    Began: describeOnset(each),
    Regraded:
      old &&
      `its stored answers passed ${passesIn(old)} of ${old.length} then, and ${passesIn(history)} of ${history.length} under today's graders`,
    Moved: moved_from && `it was ${moved_from.id} in ${moved_from.suite}`,
    Guarded: describeGuard(each),
    "Pass rate": !fall && each.pass_rate !== undefined && describePassRate(each),
  };
  const shown: Fact[] = [];
  for (const label in facts) {
    const text = facts[label];
    if (text) shown.push({ label, text });
  }
  return shown;
}

function describeGuard(each: CaseComparison): string {
  const { guarded, change, lost_guard, promote, record } = each;
  if (change === "removed") return "no: removed from the suite";
  const parts = [
    guarded ? "yes" : `no: ${whyUnguarded(each)}`,
    guarded && record.strict && "it is strict, so any failure is a regression",
    describeWaived(each),
    lost_guard && "it was guarded in the baseline",
    promote && "steady enough to promote",
  ];
  return parts.filter(Boolean).join("; ");
}
