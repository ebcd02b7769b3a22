// The two kinds of work in the speed table, as files for noflip, for the bare scripts and for promptfoo.
import { stringify } from "yaml";
import { verdict } from "../test/stand-ins/models.js";

const MODEL = "openai:gpt-4.1-mini-2025-04-14";
const JUDGE = "openai:gpt-4.1-2025-04-14";
const RUBRIC = "Offers no refund.";
const [WINDOW, DATE] = ["3.5 working days", "\\d{4}-\\d\\d-\\d\\d"];
const SCHEMA = {
  type: "object",
  required: ["order", "reply"],
  properties: { order: { type: "string" }, reply: { type: "string" } },
  additionalProperties: false,
};

export const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
const orders = (count) => Array.from({ length: count }, (_, index) => `A-${100_000 + index}`);
const question = (order) => `When will my order ${order} be shipped?`;
const prose = (about) => `Thank you for asking about ${about}. It leaves our warehouse in 3-5 working days.`;

/** No answer is ever repeated, so that no grade can be taken over from the baseline. */
export function liveReply({ judge, text, n }) {
  if (judge) return verdict("pass");
  return text.includes(RUBRIC) ? JSON.stringify({ reason: "", pass: true, score: 1 }) : prose(`request ${n}`);
}

export function live(count) {
  return {
    "evals/bench/suite.yaml": stringify({
      target: { model: MODEL },
      graders: {
        window: { type: "regex", pattern: WINDOW },
        no_date: { type: "regex", pattern: DATE, not: true },
        no_refund: { type: "judge", model: JUDGE, rubric: RUBRIC },
      },
      cases: "cases.jsonl",
    }),
    "evals/bench/cases.jsonl": jsonLines(
      orders(count).map((order) => ({ id: order, input: question(order) })),
    ),
    "promptfooconfig.json": JSON.stringify({
      prompts: ["{{input}}"],
      providers: [MODEL.replace(":", ":chat:")],
      defaultTest: {
        options: { provider: JUDGE.replace(":", ":chat:") },
        assert: [
          { type: "regex", value: WINDOW },
          { type: "not-regex", value: DATE },
          { type: "llm-rubric", value: RUBRIC },
        ],
      },
      tests: orders(count).map((order) => ({ vars: { input: question(order) } })),
    }),
  };
}

export function recorded(count) {
  const output = (order) => JSON.stringify({ order, reply: prose("your order") });
  return {
    "evals/bench/suite.yaml": stringify({
      target: { recorded: "outputs.jsonl" },
      graders: {
        window: { type: "regex", pattern: WINDOW },
        order: { type: "contains", all: "{{ expected.order }}" },
        shape: { type: "json_schema", schema: { file: "schema.json" } },
      },
      cases: "cases.jsonl",
    }),
    "evals/bench/schema.json": JSON.stringify(SCHEMA),
    "evals/bench/cases.jsonl": jsonLines(
      orders(count).map((order) => ({ id: order, input: question(order), expected: { order } })),
    ),
    "evals/bench/outputs.jsonl": jsonLines(
      orders(count).map((order) => ({ id: order, output: output(order) })),
    ),
    "promptfooconfig.json": JSON.stringify({
      prompts: ["{{order}}"],
      providers: ["echo"],
      defaultTest: {
        assert: [
          { type: "regex", value: WINDOW },
          { type: "contains", value: "{{order}}" },
          { type: "is-json", value: SCHEMA },
        ],
      },
      tests: orders(count).map((order) => ({ vars: { order }, providerOutput: output(order) })),
    }),
  };
}
