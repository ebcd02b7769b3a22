import { partOf } from "../config/selector.js";
import { parseExactJson } from "../exact-json.js";
import { TargetFailure, TrialError } from "../exec/faults.js";
import { saidBefore } from "../graders/conversation.js";
import type { Check, CheckResult, Subject } from "../graders/grader.js";
import type { Answer, Message } from "../record/answer.js";
import type { Grade, Status } from "../record/trial.js";
import { allGraders, type Case, type Grader, type Group, type ScriptedTurn } from "../suite/suite.js";
import { isFields, parseJson, valueAt } from "../values.js";
import type { KeptGrade } from "./kept-grades.js";

export interface Grading {
  baselineAnswer: Subject["baselineAnswer"];
  kept?: KeptGrade;
  /** Graders whose failure must not keep a judge from being asked, since the judge may be all that guards the case. */
  unproven: readonly string[];
}

/** What graders are given: the whole answer, or the reply to one turn. */
class Submission {
  private parsed?: { value: unknown };

  constructor(
    private readonly subject: Case,
    private readonly answer: Answer | undefined,
    private readonly grading: Grading,
    private readonly conversation: Message[] | undefined,
    private readonly turn?: number,
  ) {}

  grade(grader: Grader<Check>): Grade | Promise<Grade> {
    const { turn } = this;
    const made = this.gradeOf(grader);
    return turn === undefined ? made : Promise.resolve(made).then((grade) => ({ ...grade, turn }));
  }

  private gradeOf(grader: Grader<Check>): Grade | Promise<Grade> {
    const { subject, answer, conversation } = this;
    const { baselineAnswer, kept } = this.grading;
    const { name, check, select } = grader;
    // A stored answer may be from before this turn was written.
    if (!answer) return { name, status: "fail", reason: "the conversation has no such turn" };
    const earlier = check.costly && kept?.(grader);
    if (earlier) return earlier;
    const { output } = answer;
    const part = partOf(
      select,
      output,
      select && (() => (this.parsed ??= { value: parseExactJson(output) }).value),
    );
    if ("reason" in part) return { name, status: "fail", reason: part.reason };
    const { text, selected } = part;
    return settle(grader, { text, selected, answer, case: subject, baselineAnswer, conversation });
  }
}

/** Code graders all run, so that a report names each one that fired. Judges run only if those pass. */
export async function gradeAnswer(subject: Case, answer: Answer, grading: Grading): Promise<Grade[]> {
  const whole = new Submission(subject, answer, grading, saidBefore(answer));
  const turns = subject.turns && submissionsOfTurns(subject.turns, subject, answer, grading);
  const all = allGraders(subject);
  const grade = (grader: Grader<Check>): Grade | Promise<Grade> =>
    (turns?.get(grader) ?? whole).grade(grader);
  const grades: Grade[] = [];
  for (const grader of all) {
    if (grader.snapshot) continue;
    const made = grade(grader);
    grades.push(made instanceof Promise ? await made : made);
  }
  // An array that grew by `push` keeps room for many more, which a large run would hold on to.
  if (grades.length === all.length) return grades.slice();
  const fired = grades.find(({ name, status }) => fails(status) && !grading.unproven.includes(name));
  const judged = all
    .filter(({ snapshot }) => snapshot)
    .map(
      async (judge): Promise<Grade> =>
        fired
          ? { name: judge.name, status: "skipped", reason: `not asked, since ${fired.name} failed` }
          : grade(judge),
    );
  return grades.concat(await Promise.all(judged));
}

function submissionsOfTurns(
  turns: ScriptedTurn[],
  subject: Case,
  answer: Answer,
  grading: Grading,
): Map<Grader<Check>, Submission> {
  const { turns: replies = [] } = answer;
  const each = turns.flatMap((turn, at) => {
    const baselineAnswer = async (): Promise<Answer | undefined> => {
      const whole = await grading.baselineAnswer();
      return whole === answer ? replies[at] : whole?.turns?.[at];
    };
    const own = { ...grading, baselineAnswer };
    const submission = new Submission(
      { ...subject, ...turn },
      replies[at],
      own,
      saidBefore(answer, at),
      at + 1,
    );
    return turn.graders.map((grader) => [grader, submission] as const);
  });
  return new Map(each);
}

export async function gradeRound({ grader, members }: Group, round: Answer): Promise<Grade[]> {
  const outputs = parseJson(round.output);
  const texts = members.map(({ id }) => {
    const output = isFields(outputs) ? valueAt(outputs, [id]) : undefined;
    return typeof output === "string" ? partOf(grader.select, output).text : undefined;
  });
  return [await settle(grader, texts)];
}

/** A failure stands whatever else erred: the trial could not have passed. */
export function statusOf(grades: Grade[]): Status {
  if (grades.some(({ status }) => fails(status))) return "fail";
  return grades.some(({ status }) => status === "error") ? "error" : "pass";
}

function fails(status: Grade["status"]): boolean {
  return status === "fail" || status === "unknown";
}

/** Not async, since most code graders are not, and a large run would spend its time on their promises. */
function settle<T>(
  grader: Grader<{ grade(given: T): CheckResult | Promise<CheckResult> }>,
  given: T,
): Grade | Promise<Grade> {
  try {
    const result = grader.check.grade(given);
    if (!(result instanceof Promise)) return gradeOf(grader, result);
    return result.then(
      (found) => gradeOf(grader, found),
      (error: unknown) => errorGrade(grader, error),
    );
  } catch (error) {
    return errorGrade(grader, error);
  }
}

/** A grader's own program may crash, and a huge answer may overflow a parser. Neither is a verdict. */
function errorGrade({ name, snapshot }: Grader<unknown>, error: unknown): Grade {
  if (!(error instanceof TrialError || error instanceof TargetFailure || error instanceof RangeError))
    throw error;
  return { name, status: "error", reason: error.message, snapshot };
}

function gradeOf({ name, not, snapshot }: Grader<unknown>, result: CheckResult): Grade {
  const swapped = not && !result.final && result.status !== "unknown";
  const status = swapped ? (result.status === "pass" ? "fail" : "pass") : result.status;
  const { score } = result;
  // Why a code grader passed is of no use to a reader, and would be most of a large run's file.
  if (status === "pass" && !snapshot) {
    const grade: Grade = { name, status };
    if (score !== undefined) grade.score = score;
    if (result.assumed_no_calls) grade.assumed_no_calls = true;
    return grade;
  }
  const { final: _final, ...found } = result;
  if (!swapped) return { name, ...found, snapshot };
  const reason = snapshot ? found.reason : `${found.reason}, which \`not\` forbids`;
  return { name, ...found, status, reason, expected: undefined, snapshot };
}
