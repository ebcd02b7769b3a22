import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { models, project } from "../support/project.js";
import { LENIENT, suite, tried } from "./support.js";

// One conversation in every form: a question, two parallel calls, their results and a reply.
const CALLS = [
  { id: "c1", name: "weather", args: { city: "Oslo" }, result: "snow" },
  { id: "c2", name: "weather", args: { city: "Rome" }, result: "sun" },
];
const json = JSON.stringify;
const user = { role: "user", content: "Where is it warm?" };
const reply = { role: "assistant", content: "Rome." };
const asks = {
  role: "assistant",
  content: null,
  tool_calls: CALLS.map(({ id, name, args }) => ({
    id,
    type: "function",
    function: { name, arguments: json(args) },
  })),
};
const results = CALLS.map(({ id, result }) => ({ role: "tool", tool_call_id: id, content: result }));
const OPENAI = [user, asks, ...results.toReversed(), reply];
const MESSAGE_FORMS = {
  openai: { messages: OPENAI },
  exchange: { request: { messages: OPENAI.slice(0, -1) }, response: { choices: [{ message: reply }] } },
  anthropic: {
    messages: [
      user,
      {
        role: "assistant",
        content: [
          { type: "thinking", thinking: "hm" },
          ...CALLS.map(({ id, name, args }) => ({ type: "tool_use", id, name, input: args })),
        ],
      },
      {
        role: "user",
        content: CALLS.map(({ id, result }) => ({
          type: "tool_result",
          tool_use_id: id,
          content: [{ type: "text", text: result }],
        })),
      },
      { role: "assistant", content: [{ type: "text", text: "Rome." }] },
    ],
  },
  responses: {
    messages: [
      user,
      { type: "reasoning", summary: [] },
      ...CALLS.map(({ id, name, args }) => ({
        type: "function_call",
        id: "fc",
        call_id: id,
        name,
        arguments: json(args),
      })),
      ...CALLS.map(({ id, result }) => ({ type: "function_call_output", call_id: id, output: result })),
      { type: "message", role: "assistant", content: [{ type: "output_text", text: "Rome." }] },
    ],
  },
};

const said = (role, content) => ({ role, parts: [{ type: "text", content }] });
const calling = {
  role: "assistant",
  parts: CALLS.map(({ id, name, args }) => ({ type: "tool_call", id, name, arguments: args })),
};
const answering = {
  role: "tool",
  parts: CALLS.map(({ id, result }) => ({ type: "tool_call_response", id, response: result })),
};
const usage = { "gen_ai.usage.input_tokens": 10, "gen_ai.usage.output_tokens": 2 };
const history = [said("user", "Hello"), said("assistant", "An earlier answer."), said("user", user.content)];
const conventional = (input, output) => ({
  ...usage,
  "gen_ai.input.messages": json(input),
  "gen_ai.output.messages": json([output]),
});
const flat = (prefix, value) =>
  typeof value === "object" && value !== null
    ? Object.assign({}, ...Object.entries(value).map(([key, item]) => flat(`${prefix}.${key}`, item)))
    : value === null
      ? {}
      : { [prefix]: value };
const indexed = (input, output) => ({
  ...usage,
  ...flat("gen_ai.prompt", input),
  ...flat("gen_ai.completion", [output]),
});
const inferred = (input, output) => ({
  ...usage,
  ...flat(
    "llm.input_messages",
    input.map((message) => ({ message })),
  ),
  ...flat("llm.output_messages", [{ message: output }]),
});
const evented = (input, output) => ({
  ...usage,
  events: [
    ...input.map((message) => [`gen_ai.${message.role}.message`, { "gen_ai.event.content": json(message) }]),
    ["gen_ai.choice", { message: json(output) }],
  ],
});
const twoCalls = (write) => [write([user], asks), write(OPENAI.slice(0, -1), reply)];
const SPAN_FORMS = {
  conventions: [
    conventional(history, calling),
    conventional([...history, calling, answering], said("assistant", "Rome.")),
  ],
  "tool-spans": [
    conventional([user], calling),
    ...CALLS.toReversed().map(({ name, args, result }) => ({
      "gen_ai.tool.name": name,
      "gen_ai.tool.call.arguments": json(args),
      "gen_ai.tool.call.result": result,
    })),
    conventional([user, calling, answering], reply),
  ],
  openllmetry: twoCalls(indexed),
  openinference: twoCalls(inferred),
  events: twoCalls(evented),
};

const keyed = (attributes) =>
  Object.entries(attributes).map(([key, value]) => ({
    key,
    value: typeof value === "number" ? { intValue: String(value) } : { stringValue: value },
  }));
/** One line for each span, last first, under a root that repeats their usage. */
const otlp = (id, spans) =>
  [{ "noflip.case_id": id, ...usage }, ...spans]
    .map(({ events = [], ...attributes }, n) => ({
      traceId: `trace-${id}`,
      spanId: `s${n}`,
      parentSpanId: n > 0 ? "s0" : "",
      startTimeUnixNano: `${1000 + n}000000`,
      endTimeUnixNano: "1250000000",
      attributes: keyed(attributes),
      events: events.map(([name, fields]) => ({ name, attributes: keyed(fields) })),
    }))
    .map((span) => ({ resourceSpans: [{ scopeSpans: [{ spans: [span] }] }] }))
    .reverse();

test("every form of one conversation gives the same answer", async () => {
  const ids = [...Object.keys(MESSAGE_FORMS), ...Object.keys(SPAN_FORMS)];
  const app = project({
    "evals/s/messages.jsonl": Object.entries(MESSAGE_FORMS).map(([id, line]) => ({ id, ...line })),
    "evals/s/spans.jsonl": Object.entries(SPAN_FORMS).flatMap(([id, spans]) => otlp(id, spans)),
    "evals/s/suite.yaml": suite({ recorded: ["messages.jsonl", "spans.jsonl"] }, ids, LENIENT),
  });
  const { trials } = await tried(app);
  for (const id of ids) {
    const { output, tool_calls } = trials[id].answer;
    expect({ id, output, tool_calls }).toEqual({ id, output: "Rome.", tool_calls: CALLS });
  }
  for (const id in SPAN_FORMS)
    expect(trials[id].answer.usage).toEqual({ input_tokens: 20, output_tokens: 4, latency_ms: 250 });
});

test.each([
  ["without content", [usage], "not what was said"],
  ["cut short", [{ "gen_ai.output.messages": '[{"role":"assis' }], "not whole JSON"],
])("a trace %s is refused, not read as an empty answer", async (_name, spans, message) => {
  const app = project({
    "evals/s/t.jsonl": otlp("a", spans),
    "evals/s/suite.yaml": suite({ recorded: "t.jsonl" }, ["a"], LENIENT),
  });
  expect(await app.noflip("run")).toMatchObject({ code: 2, output: expect.stringContaining(message) });
});

test("each result finds its call, however ids repeat or go missing", async () => {
  const turns = fc.array(fc.array(fc.constantFrom("x", "y", undefined), { minLength: 1, maxLength: 4 }), {
    minLength: 1,
    maxLength: 5,
  });
  const lines = fc.sample(turns, { seed: 1, numRuns: 200 }).map((ids, id) => ({
    id,
    messages: ids.flatMap((turn, t) => [
      { role: "assistant", tool_calls: turn.map((id, n) => ({ id, name: `t${t}-${n}` })) },
      ...turn.map((id, n) => ({ role: "tool", tool_call_id: id, content: `t${t}-${n}` })),
    ]),
  }));
  const app = project({
    "evals/s/t.jsonl": lines,
    "evals/s/suite.yaml": suite(
      { recorded: "t.jsonl" },
      lines.map(({ id }) => ({ id })),
      LENIENT,
    ),
  });
  const calls = Object.values((await tried(app)).trials).flatMap(({ answer }) => answer.tool_calls);
  expect(calls.length).toBeGreaterThan(500);
  expect(calls.filter(({ name, result }) => name !== result)).toEqual([]);
});

describe("replay", () => {
  const system = { role: "system", content: "The recorded prompt." };
  const files = {
    "evals/t.jsonl": [
      { id: "trip", messages: [system, ...OPENAI] },
      { id: "torn", messages: [user, asks, user, reply] },
    ],
  };

  test("freezes each turn's history, under the new prompt or else the recorded one", async () => {
    const server = await models();
    const app = project(
      {
        ...files,
        "evals/a/suite.yaml": suite(
          { model: "anthropic:new", system: "A new prompt." },
          { replay: "../t.jsonl", turns: "all" },
        ),
        "evals/b/suite.yaml": suite(
          { model: "openai:old" },
          { replay: "../t.jsonl", turns: "last", tags: ["end"] },
        ),
      },
      server.env,
    );
    const { run } = await tried(app);
    const [all, last] = run.suites.map(({ cases }) =>
      Object.fromEntries(cases.map(({ id, expected }) => [id, expected])),
    );
    const expected = { tool_calls: CALLS.map(({ name, args }) => ({ name, args })), tools: ["weather"] };
    expect(all).toEqual({
      "trip/turn-1": expected,
      "trip/turn-2": { output: "Rome." },
      "torn/turn-1": expected,
    });
    expect(last).toEqual({ "trip/turn-2": { output: "Rome." } });
    expect(run.warnings.join()).toContain("torn/turn-2");
    expect(server.calls.map(({ model, system }) => `${model}: ${system}`).sort()).toEqual([
      ...Array(3).fill("new: A new prompt."),
      "old: The recorded prompt.",
    ]);
    expect(server.calls.filter(({ text }) => text.includes("Rome."))).toEqual([]);
  });

  test.each([
    [{ tools: ["wether"] }, "no turn to replay"],
    [{ turn: "all" }, 'Did you mean "turns"'],
  ])("%j is refused", async (settings, message) => {
    const app = project({
      ...files,
      "evals/s/suite.yaml": suite({ model: "openai:m" }, { replay: "../t.jsonl", ...settings }),
    });
    expect(await app.noflip("validate")).toMatchObject({ code: 2, output: expect.stringContaining(message) });
  });
});
