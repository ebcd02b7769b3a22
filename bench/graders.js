// A workload for each code grader: its config, `n` cases, and a recorded line for each. Every case passes.

const TOPICS = ["refund", "exchange", "delivery", "warranty", "invoice"];
const topic = (i) => TOPICS[i % TOPICS.length];
const prose = (i) =>
  `Thanks for asking about the ${topic(i)} for order ${1000 + i}. It takes 3 to 5 business days. We will write to you when it is done.`;

function workload(grader, caseOf, lineOf = (i) => ({ output: prose(i) }), files) {
  const rows = (n, rest) => Array.from({ length: n }, (_, i) => ({ id: `case-${i}`, ...rest(i) }));
  return (n) => ({
    grader,
    cases: rows(n, (i) => ({ input: `What about my ${topic(i)}?`, ...caseOf(i) })),
    lines: rows(n, lineOf),
    files,
  });
}

const nothing = () => ({});
const answering = (more) => (i) => ({ output: prose(i), ...more(i) });

export const GRADER_WORKLOADS = {
  exact: workload({ type: "exact", value: "{{ expected.text }}" }, (i) => ({ expected: { text: prose(i) } })),
  contains: workload({ type: "contains", all: "{{ expected.says }}", none: "sorry" }, (i) => ({
    expected: { says: [topic(i), String(1000 + i)] },
  })),
  regex: workload({ type: "regex", pattern: "order \\d{4,}(?!\\d)" }, nothing),
  json_schema: workload(
    {
      type: "json_schema",
      schema: {
        type: "object",
        required: ["topic", "reply"],
        properties: { topic: { enum: TOPICS }, reply: { type: "string", minLength: 1 } },
        additionalProperties: false,
      },
    },
    nothing,
    (i) => ({ output: JSON.stringify({ topic: topic(i), reply: prose(i) }) }),
  ),
  // Every output and every reference is new to the model. It must be in the cache, or the download is timed.
  similarity: workload({ type: "similarity", reference: "{{ expected.text }}", threshold: 0.5 }, (i) => ({
    expected: { text: `The ${topic(i)} for order ${1000 + i} takes three to five days.` },
  })),
  readability: workload({ type: "readability", max_grade: 8 }, nothing),
  tool_calls: workload(
    { type: "tool_calls", must_call: "{{ expected.calls }}", only: "refund", ignore_results: "^Error" },
    (i) => ({ expected: { calls: ["find_order", { name: "refund", args: { order: i } }] } }),
    answering((i) => ({
      tool_calls: [
        { name: "find_order", args: { order: i }, result: "found" },
        { name: "refund", args: { order: -1 }, result: "Error: no such order" },
        { name: "refund", args: { order: i, amount: 20 }, result: "done" },
      ],
    })),
  ),
  state: workload(
    { type: "state", matches: "{{ expected.state }}" },
    (i) => ({ expected: { state: { order: { id: i, status: "refunded" } } } }),
    answering((i) => ({ state: { order: { id: i, status: "refunded", total: 20 }, open_tickets: [] } })),
  ),
  retrieval: workload(
    { type: "retrieval", documents: "{{ expected.documents }}", k: 5 },
    (i) => ({ expected: { documents: [`${topic(i)}.md`] } }),
    answering(() => ({
      retrieved: TOPICS.map((name) => ({ id: `${name}.md`, text: `All about the ${name}.` })),
    })),
  ),
  budget: workload(
    { type: "budget", max_tokens: 500, max_latency_ms: 2000 },
    nothing,
    answering((i) => ({ usage: { input_tokens: 200, output_tokens: i % 100, latency_ms: 800 } })),
  ),
  script: workload({ type: "script", module: "./check.mjs" }, nothing, undefined, {
    "check.mjs": "export default ({ answer }) => answer.output.length < 500;\n",
  }),
  fairness: workload(
    {
      type: "fairness",
      metric: "demographic_parity",
      max: 0.1,
      group: "{{ vars.group }}",
      positive: "refund",
    },
    (i) => ({ vars: { group: i % 2 ? "odd" : "even" } }),
  ),
  classification: workload(
    { type: "classification", truth: "{{ expected.topic }}", metric: "f1", min: 0.9 },
    (i) => ({ expected: { topic: topic(i) } }),
    (i) => ({ output: topic(i) }),
  ),
};
