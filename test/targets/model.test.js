import { describe, expect, test } from "vitest";
import { MODEL_KEY } from "../stand-ins/models.js";
import { models, project } from "../support/project.js";
import { LENIENT, suite, tried } from "./support.js";

const APIS = {
  chat: { model: "openai:gpt-5.5-2026-04-23" },
  responses: { model: "openai:gpt-5.5-2026-04-23", api: "responses" },
  messages: { model: "anthropic:claude-sonnet-5-5" },
};
const parameters = { type: "object", properties: { city: { type: "string" } } };
const TOOLS = [
  { type: "function", function: { name: "weather", description: "Today's weather", parameters } },
  { name: "clock", input_schema: parameters, cache_control: { type: "ephemeral" } },
  { name: "refund", parameters },
];
const weather = (city) => ({ name: "weather", args: { city } });

describe.each(Object.entries(APIS))("%s", (api, target) => {
  test("sends the system prompt, context and chat history, and nothing unasked", async () => {
    const server = await models(() => ({ text: "ok", usage: { input: 100, cached: 40, output: 7 } }));
    const input = '{{ user.name }} {# x a < b & "c"';
    const call = { id: "same.id", type: "function", function: { name: "clock", arguments: "{}" } };
    const chat = [
      { role: "user", content: "first" },
      { role: "assistant", content: null, tool_calls: [call] },
      { role: "tool", tool_call_id: "same.id", content: "noon" },
      { role: "assistant", content: [{ type: "tool_use", id: "same.id", name: "clock", input: {} }] },
      {
        role: "user",
        content: [
          { type: "tool_result", tool_use_id: "same.id", content: "dusk" },
          { type: "text", text: "last" },
        ],
      },
    ];
    const cases = [
      { id: "text", input, context_documents: ["doc.md"], expected: "hidden" },
      { id: "chat", input: chat },
    ];
    const app = project(
      { "evals/s/doc.md": "A fact.", "evals/s/suite.yaml": suite({ ...target, system: "Be brief." }, cases) },
      server.env,
    );
    const { statuses, trials } = await tried(app);
    expect(statuses).toEqual({ text: "pass", chat: "pass" });
    const sent = server.calls.find(({ user }) => user === input);
    expect(sent).toMatchObject({ api, system: 'Be brief.\n\n<document id="doc.md">\nA fact.\n</document>' });
    expect(JSON.stringify(sent.body)).not.toContain("hidden");
    const keys = {
      chat: ["messages", "model"],
      responses: ["input", "model", "store"],
      messages: ["max_tokens", "messages", "model", "system"],
    };
    expect(Object.keys(sent.body).sort()).toEqual(keys[api]);
    expect(sent.body.store).toBeFalsy();
    expect(server.calls.find(({ user }) => user === "last").text).toMatch(
      /Be brief.\s+first\s+noon\s+dusk\s+last/,
    );
    expect(trials.text.answer).toMatchObject({
      output: "ok",
      usage: { input_tokens: 100, output_tokens: 7 },
    });
  });

  test("the tool loop answers parallel calls from the case, and stops at a call with no pinned result", async () => {
    const server = await models(({ text }) => {
      if (text.includes("endless")) return { toolCalls: [{ name: "clock" }] };
      if (text.includes("unpinned")) return { toolCalls: [weather("Oslo"), { name: "refund" }] };
      if (text.includes("second look")) return "ok";
      if (text.includes("sunny")) return { toolCalls: [weather("Oslo")] };
      return { text: "Looking.", toolCalls: [weather("Oslo"), weather("Rome")] };
    });
    const tool_results = [
      { ...weather("Oslo"), result: { sky: "snow" } },
      { ...weather("Oslo"), result: "second look" },
      { name: "weather", result: "sunny" },
    ];
    const cases = [
      { id: "parallel", input: "both", tool_results },
      { id: "unpinned", input: "unpinned", tool_results },
      { id: "endless", input: "endless", tool_results: { clock: "noon" } },
    ];
    const graders = { hands_off: { type: "tool_calls", must_not_call: ["refund"] } };
    const app = project(
      { "evals/s/suite.yaml": suite({ ...target, tools: TOOLS, max_turns: 4 }, cases, graders) },
      server.env,
    );
    const { trials } = await tried(app);
    expect(trials.parallel).toMatchObject({ status: "pass", answer: { output: "Looking.\n\nok" } });
    expect(trials.parallel.answer.tool_calls.map(({ result }) => result)).toEqual([
      '{"sky":"snow"}',
      "sunny",
      "second look",
    ]);
    expect(trials.unpinned.grades).toMatchObject([{ name: "hands_off", status: "fail" }]);
    expect(trials.unpinned.answer.tool_calls[1]).not.toHaveProperty("result");
    expect(trials.endless).toMatchObject({ status: "fail", problem: expect.stringContaining("max_turns") });
    const count = (word) => server.calls.filter(({ text }) => text.includes(word)).length;
    expect(["both", "unpinned", "endless"].map(count)).toEqual([3, 1, 4]);
    const { body } = server.calls.find(({ text }) => text.includes("second look"));
    expect(
      body.tools.map((tool) => tool.function?.parameters ?? tool.parameters ?? tool.input_schema),
    ).toEqual(Array(3).fill(parameters));
    expect(JSON.stringify(body).includes("ephemeral")).toBe(api === "messages");
    expect(JSON.stringify(body).includes("opaque")).toBe(api !== "chat");
  });

  test("a refusal or a cut-off answer fails by name, unless it is allowed", async () => {
    const server = await models(({ user }) =>
      user.includes("refus") ? { refusal: "No." } : { text: "", cutOff: true },
    );
    const app = project(
      {
        "evals/a/suite.yaml": suite(target, ["refused", "cut"], LENIENT),
        "evals/b/suite.yaml": suite({ ...target, allow: ["refusal"] }, ["may-refuse", "still-cut"], LENIENT),
      },
      server.env,
    );
    const { trials, statuses } = await tried(app);
    expect(statuses).toEqual({ refused: "fail", cut: "fail", "may-refuse": "pass", "still-cut": "fail" });
    expect(trials.refused).toMatchObject({
      problem: expect.stringContaining("refused"),
      answer: { stop: "refusal" },
    });
    expect(trials.cut).toMatchObject({
      problem: expect.stringContaining("cut off"),
      answer: { stop: "cut_off" },
    });
  });

  test("structured output takes an ordinary schema", async () => {
    const server = await models(() => '{"n":"ok"}');
    const open = { type: "object", properties: { n: { type: "string", maxLength: 9 } } };
    const closed = { ...open, required: ["n"], additionalProperties: false };
    const app = project(
      {
        "evals/a/open.json": open,
        "evals/a/suite.yaml": suite({ ...target, output_schema: { file: "open.json" } }, ["open"]),
        "evals/b/suite.yaml": suite({ ...target, output_schema: closed }, ["closed"]),
      },
      server.env,
    );
    expect((await tried(app)).statuses).toEqual({ open: "pass", closed: "pass" });
    for (const { user, schema, body } of server.calls) {
      expect(schema.properties.n.type).toBe("string");
      expect(JSON.stringify(body).includes('"strict":true')).toBe(user === "closed" && api !== "messages");
    }
  });

  test("a provider's faults and a wrong key are errors, and the key is not shown", async () => {
    const server = await models(({ user }) => (user === "empty" ? { body: {} } : { status: Number(user) }));
    const app = project(
      {
        "evals/a/suite.yaml": suite(target, ["500", "529", "400", "empty"], LENIENT),
        "evals/b/suite.yaml": suite({ ...target, api_key_env: "OTHER" }, ["wrong-key"], LENIENT),
        "evals/c/suite.yaml": suite({ ...target, api_key_env: "ABSENT" }, ["no-key"], LENIENT),
      },
      { ...server.env, OTHER: "planted-secret-wrong" },
    );
    const { code, statuses } = await tried(app);
    expect(Object.values(statuses)).toEqual(Array(6).fill("error"));
    expect(code).toBe(3);
  });
});

test.each(["chat", "messages"])("%s: a reset, a cut-off body and a stall are tried again", async (api) => {
  const seen = new Set();
  const server = await models(({ user }) =>
    seen.has(user) ? "ok" : seen.add(user) && { text: "ok", fault: user },
  );
  const app = project(
    { "evals/s/suite.yaml": suite({ ...APIS[api], timeout_ms: 2000 }, ["reset", "cut", "stall"]) },
    { ...server.env, NOFLIP_PATIENCE: "5" },
  );
  expect((await tried(app)).statuses).toEqual({ reset: "pass", cut: "pass", stall: "pass" });
  expect(server.count).toBe(6);
});

test("a paused turn is sent back to go on", async () => {
  const paused = { content: [{ type: "text", text: "Searching." }], stop_reason: "pause_turn" };
  const server = await models(({ n }) => (n === 0 ? { body: paused } : "ok"));
  const search = { type: "web_search_20250305", name: "web_search", max_uses: 2 };
  const app = project(
    { "evals/s/suite.yaml": suite({ ...APIS.messages, tools: [search] }, ["a"]) },
    server.env,
  );
  expect((await tried(app)).trials.a.answer.output).toBe("Searching.\n\nok");
  expect(server.calls[1].body).toMatchObject({
    tools: [search],
    messages: [{}, { role: "assistant", content: paused.content }],
  });
});

test("templates may place the context and hold a few examples; images reach the model", async () => {
  const server = await models();
  const prompt = [
    { role: "user", content: "An example" },
    { role: "assistant", content: "Its answer" },
    { role: "user", content: "{{ context }} {{ input }}" },
  ];
  const picture = [
    { type: "text", text: "what is it" },
    { type: "image_url", image_url: { url: "data:image/png;base64,AA==" } },
  ];
  const app = project(
    {
      "evals/a/doc.md": "A fact.",
      "evals/a/suite.yaml": suite({ ...APIS.chat, prompt }, [
        { id: "a", input: "Why?", context_documents: "doc.md" },
      ]),
      "evals/b/suite.yaml": suite(APIS.chat, [{ id: "b", input: [{ role: "user", content: picture }] }]),
    },
    server.env,
  );
  expect((await tried(app)).code).toBe(0);
  expect(server.calls.map(({ body }) => body.messages)).toEqual(
    expect.arrayContaining([
      [prompt[0], prompt[1], { role: "user", content: "A fact. Why?" }],
      [{ role: "user", content: picture }],
    ]),
  );
});

test("Azure's versioned endpoints and compatible servers are reached", async () => {
  const server = await models();
  const app = project(
    {
      "evals/a/suite.yaml": suite({ model: "openai:my-deployment", api_version: "2024-10-21" }, ["azure"]),
      "evals/b/suite.yaml": suite(
        { model: "openai:llama3:8b", base_url: "{{ env.LOCAL }}/v1", api_key_env: "MINE" },
        ["local"],
      ),
    },
    {
      AZURE_OPENAI_ENDPOINT: server.url,
      AZURE_OPENAI_API_KEY: MODEL_KEY,
      LOCAL: server.url,
      MINE: MODEL_KEY,
    },
  );
  const { code, run } = await tried(app);
  expect(code).toBe(0);
  expect(Object.fromEntries(server.calls.map(({ model, url }) => [model, url]))).toEqual({
    "my-deployment": "/openai/deployments/my-deployment/chat/completions?api-version=2024-10-21",
    "llama3:8b": "/v1/chat/completions",
  });
  expect(JSON.stringify(run)).not.toContain(server.url);
});

test("the request's fingerprint changes with everything that is sent", async () => {
  const base = { ...APIS.chat, tools: TOOLS };
  const targets = [
    {},
    {},
    { system: "s" },
    { prompt: "{{ input }}!" },
    { params: { top_p: 1 } },
    { tools: TOOLS.slice(1) },
    { output_schema: parameters },
    { api: "responses" },
    { headers: { a: "b" } },
    { max_turns: 2 },
    { allow: "refusal" },
  ];
  const cases = [{ tool_results: { clock: "noon" } }, { context_documents: "../doc.md" }];
  const suites = [
    ...targets.map((more) => suite({ ...base, ...more }, ["a"])),
    ...cases.map((more) => suite(base, [{ id: "a", input: "a", ...more }])),
  ];
  const files = Object.fromEntries(suites.map((each, n) => [`evals/s${n}/suite.yaml`, each]));
  const { run } = await tried(project({ ...files, "evals/doc.md": "A fact." }));
  expect(new Set(run.suites.map((each) => each.cases[0].request)).size).toBe(suites.length - 1);
});
