import { verdict } from "../stand-ins/models.js";
import { models, project } from "../support/project.js";

export const JUDGE = "openai:gpt-5.5-2026-04-23";
export const SUITE = "evals/shop/suite.yaml";

export const judge = (settings = {}) => ({ type: "judge", model: JUDGE, rubric: "Is helpful.", ...settings });

/** The text that a judge was shown under a tag. */
export function section({ user }, name) {
  const code = /^Code: (\w+)/.exec(user)[1];
  return new RegExp(`<${name}-${code}>\\n(.*?)\\n</${name}-${code}>`, "s").exec(user)?.[1];
}

/** A suite of recorded answers. `answers` maps each id to its output, or to { case, ...answer }. */
export function suiteFiles(graders, answers, more = {}) {
  const entries = Object.entries(answers).map(([id, answer]) => [
    id,
    typeof answer === "string" ? { output: answer } : answer,
  ]);
  return {
    [SUITE]: {
      target: { recorded: "outputs.jsonl" },
      graders,
      cases: entries.map(([id, answer]) => ({ id, input: `question ${id}`, ...answer.case })),
      ...more,
    },
    "evals/shop/outputs.jsonl": entries.map(([id, { case: _case, ...answer }]) => ({ id, ...answer })),
  };
}

export async function judged(reply, graders, answers, more) {
  const server = await models(reply);
  return { server, app: project(suiteFiles(graders, answers, more), server.env) };
}

export const statuses = ({ cases }) =>
  Object.fromEntries(Object.entries(cases).map(([id, { graders }]) => [id, graders.at(-1).status]));

/** A suite whose target is a model. The stand-in gives `answer(call)` to the target and `rule(call)` to judges. */
export async function live({ answer, rule }, graders, ids, more = {}) {
  const server = await models((call) => (call.judge ? rule(call) : answer(call)));
  const suite = {
    target: { model: "anthropic:claude-haiku-5-5" },
    graders,
    gate: { history: 3 },
    cases: ids.map((id) => ({ id, input: id })),
    ...more,
  };
  return { server, suite, app: project({ [SUITE]: suite }, server.env) };
}

/** Labels whose outputs name the judge's verdict. `counts` is keyed "people judge". */
export function labelled(counts) {
  return Object.entries(counts).flatMap(([key, count]) => {
    const [label, word] = key.split(" ");
    return Array.from({ length: count }, (_, n) => ({ input: `${key} ${n}`, output: `${word} ${n}`, label }));
  });
}

/** A judge whose verdict is the first word of the answer. */
export const byAnswer = (call) => verdict(section(call, "answer").split(" ")[0]);
