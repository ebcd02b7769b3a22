import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../errors.js";
import { digest } from "../../files/fingerprint.js";
import { sameAnswer } from "../../gate/cause.js";
import { baselineAnswerIn, historyOf } from "../../gate/history.js";
import { type CasePair, pairUp } from "../../gate/pairs.js";
import { saidBefore, writtenName } from "../../graders/conversation.js";
import { ORDERS_DISAGREE } from "../../graders/judge/judgement.js";
import { type Label, LabelIndex } from "../../graders/labels/labels.js";
import type { Answer, Message } from "../../record/answer.js";
import type { GraderRecord } from "../../record/case.js";
import type { CaseRun, Run } from "../../record/run.js";
import type { Grade, Trial } from "../../record/trial.js";
import type { ReviewedGrader } from "./choose.js";
import { type PageMaker, pageOf } from "./page.js";

/** One distinct answer to one case. */
export interface StoredAnswer {
  record: CaseRun;
  /** The case, or the turn of it, that was answered. */
  asked: CaseRun;
  /** For a grader of one turn: which, counted from 1. */
  turn?: number;
  conversation?: Message[];
  grader: GraderRecord;
  answer: Answer;
  /** For a judge with `against: baseline`. */
  other?: Answer;
  /** Every grade that the grader gave it. */
  grades: Grade[];
  /** Those of the other judges and human graders. */
  peers: Grade[];
}

/**
 * The answers that have no label yet, those most worth one first. Within a rank the order is a hash's, and no
 * rank holds only passes or only failures, so a place in the queue gives no verdict away.
 */
export async function openAnswers(
  reviewed: ReviewedGrader,
  labels: Label[],
  readBaseline: () => Promise<Run | undefined>,
): Promise<PageMaker[]> {
  const index = new LabelIndex(labels);
  const all = await withOthers(
    reviewed,
    reviewed.suite.cases.flatMap((record) => answersOf(record, reviewed)),
    readBaseline,
  );
  const isLabelled = ({ asked, answer, conversation, other }: StoredAnswer): boolean =>
    index.find(asked, answer, conversation).some(({ against }) => !other || against?.output === other.output);
  const open = all
    .filter((stored) => !isLabelled(stored))
    .map((stored) => ({
      stored,
      order: `${rankOf(stored)}${digest(stored.record.id + stored.answer.output)}`,
    }))
    .sort((a, b) => (a.order < b.order ? -1 : 1));
  return open.map(
    ({ stored }) =>
      () =>
        pageOf(stored, reviewed),
  );
}

function answersOf(record: CaseRun, { suite, name }: ReviewedGrader): StoredAnswer[] {
  const graders = { ...suite.graders, ...record.extra_graders };
  const graderOf = (grade: Grade): GraderRecord | undefined =>
    graders[grade.name] ?? graders[writtenName(grade.name)];
  const { past, trials, regraded = [], rechecked } = record;
  // A history from before an edit of the case answered another question.
  const earlier = past && (past.pins ?? record.pins).input === record.pins.input ? past.trials : [];
  const answers: StoredAnswer[] = [];
  for (const { answer: whole, grades } of [
    ...earlier,
    ...regraded,
    ...trials,
    ...(rechecked ? [rechecked] : []),
  ]) {
    for (const own of grades.filter((grade) => writtenName(grade.name) === name)) {
      const { turn } = own;
      const [answer, grader] = [replyIn(whole, turn), graderOf(own)];
      if (!whole || !answer || !grader) continue;
      const conversation = saidBefore(whole, turn && turn - 1);
      let stored = answers.find(
        (each) =>
          each.turn === turn &&
          sameAnswer(each.answer, answer) &&
          isDeepStrictEqual(each.conversation, conversation),
      );
      const asked = turn ? { ...record, expected: undefined, ...record.turns?.[turn - 1] } : record;
      if (!stored)
        answers.push((stored = { record, asked, turn, conversation, grader, answer, grades: [], peers: [] }));
      const isPeer = (grade: Grade): boolean =>
        grade !== own && grade.turn === turn && ["judge", "human"].includes(graderOf(grade)?.type ?? "");
      stored.grades.push(own);
      stored.peers.push(...grades.filter(isPeer));
    }
  }
  return answers;
}

function replyIn(answer: Answer | undefined, turn?: number): Answer | undefined {
  return turn ? answer?.turns?.[turn - 1] : answer;
}

/** Pairs each answer with the baseline's, where that is what the judge compares it with. */
async function withOthers(
  { run, suite, name }: ReviewedGrader,
  answers: StoredAnswer[],
  readBaseline: () => Promise<Run | undefined>,
): Promise<StoredAnswer[]> {
  if (!answers.some(({ grader }) => grader.against === "baseline")) return answers;
  const baseline = run.kind === "baseline" ? undefined : await readBaseline();
  if (run.kind === "run" && !baseline)
    throw new InputError(`${name} compares with the baseline, and there is none`, "Name it with --baseline.");
  const pairs = pairUp(baseline, run).suites.find(({ head }) => head === suite)?.cases ?? [];
  const historyFor = ({ head, history }: CasePair): Trial[] =>
    baseline ? history.trials : historyOf(run, head).trials;
  const others = new Map(pairs.map((pair) => [pair.head, baselineAnswerIn(historyFor(pair))]));
  return answers.flatMap((stored) => {
    if (stored.grader.against !== "baseline") return stored;
    const other = replyIn(others.get(stored.record), stored.turn);
    return other && !sameAnswer(other, stored.answer) ? { ...stored, other } : [];
  });
}

function rankOf({ grades, peers }: StoredAnswer): number {
  const has = (all: Grade[], wanted: Grade["status"]): boolean => all.some(({ status }) => status === wanted);
  const split = (all: Grade[]): boolean => has(all, "pass") && has(all, "fail");
  if (
    has(grades, "unknown") ||
    split(grades) ||
    grades.some(({ reason }) => reason?.includes(ORDERS_DISAGREE))
  )
    return 0;
  if (!has(grades, "pass") && !has(grades, "fail")) return has(grades, "error") ? 1 : 4;
  return split([...grades, ...peers]) ? 2 : 3;
}
