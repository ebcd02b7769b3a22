import type { Answer } from "../record/answer.js";
import type { CasePins } from "../record/case.js";
import type { CaseRun, Run } from "../record/run.js";
import type { Origin } from "../record/standing.js";
import type { Trial } from "../record/trial.js";

export interface History {
  /** Every remembered outcome, oldest first: `1` passed and `0` failed. */
  marks: string;
  /** The most recent of them, which still have their answers. */
  trials: Trial[];
  /** Where the others came from, as far back as that is known. */
  origins?: Origin[];
}

export const NO_HISTORY: History = { marks: "", trials: [] };

/** Ways of failing that do not count: graders by name, or `CRASH`. */
export type Waived = readonly string[] | undefined;

const CRASH = "";

/** An ordinary run can stand in for a baseline: its first trials are then the history. */
export function historyOf(run: Run, record: CaseRun): History {
  if (run.kind === "run") return historyFrom(firstTrials(record));
  const { past, waived } = record;
  // A filtered array keeps room for many more, and a large run holds one history for each case.
  const own = record.trials.every(inHistory) ? record.trials : record.trials.filter(inHistory);
  const trials = past ? past.trials.concat(own) : own;
  return { marks: (past?.marks ?? "") + marksOf(trials, waived), trials, origins: past?.origins };
}

function inHistory(trial: Trial): boolean {
  return trial.in_history === true;
}

export function historyFrom(all: Trial[], waived?: Waived): History {
  const trials = all.filter((trial) => markOf(trial, waived) !== "");
  return { marks: marksOf(trials, waived), trials };
}

/** The commit whose baseline drew the outcome at this place in the history. */
export function commitAt({ marks, trials, origins = [] }: History, index: number): string | undefined {
  let start = marks.length - trials.length;
  if (index >= start) return trials[index - start]?.commit;
  return origins.findLast(({ count }) => (start -= count) <= index)?.commit;
}

/** What the case was when its history was recorded. */
export function pinsOfHistory(record: CaseRun): CasePins {
  return record.past?.pins ?? record.pins;
}

/** `1`, `0`, or nothing where an error leaves the outcome open. */
export function markOf(trial: Trial, waived?: Waived): "1" | "0" | "" {
  if (trial.status !== "fail") return passed(trial) ? "1" : "";
  if (!waived?.length || waysOf(trial).some((way) => !waived.includes(way))) return "0";
  return trial.grades.some(({ name, status }) => status === "error" && !waived.includes(name)) ? "" : "1";
}

export function marksOf(trials: Trial[], waived?: Waived): string {
  let marks = "";
  for (const trial of trials) marks += markOf(trial, waived);
  return marks;
}

/** How a trial failed: by which graders, or else by a refusal, a cut-off answer or a crash. */
export function waysOf({ status, problem, answer, grades }: Trial): string[] {
  if (status !== "fail") return [];
  if (problem !== undefined) return [answer?.stop ? `(${answer.stop})` : CRASH];
  return grades.flatMap(({ name, status }) => (status === "fail" || status === "unknown" ? name : []));
}

export function crashed({ status, problem, answer }: Trial): boolean {
  return status === "fail" && problem !== undefined && !answer?.stop;
}

export function passesIn(marks: string): number {
  let passes = 0;
  for (let at = 0; at < marks.length; at++) if (marks[at] === "1") passes++;
  return passes;
}

export function failuresIn(marks: string): number {
  return marks.length - passesIn(marks);
}

export function passed(trial: Trial): boolean {
  return trial.status === "pass";
}

export function isLive(trial: Trial): boolean {
  return trial.evidence === undefined;
}

/** What a pairwise judge means by `baseline`: the last answer that passed, or else the last one. */
export function baselineAnswerIn(trials: Trial[]): Answer | undefined {
  return trials.findLast(passed)?.answer ?? trials.findLast(({ answer }) => answer)?.answer;
}

function erred(trial: Trial): boolean {
  return trial.status === "error";
}

export function completed(trials: Trial[]): Trial[] {
  return trials.some(erred) ? trials.filter((trial) => !erred(trial)) : trials;
}

/** Once a case has gone live, what was reused before no longer counts. */
export function decidingTrials({ trials }: CaseRun): Trial[] {
  return !trials[0]?.evidence || !trials.some(isLive) ? trials : trials.filter(isLive);
}

export function firstTrials(record: CaseRun): Trial[] {
  return decidingTrials(record).filter((trial) => trial.role === "first" && !erred(trial));
}

/** The last trial that says something about the target, or else the last error. */
export function lastTrial(record: CaseRun): Trial | undefined {
  const trials = decidingTrials(record);
  return trials.findLast((trial) => !erred(trial)) ?? trials.at(-1);
}
