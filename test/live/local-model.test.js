// Opt-in: NOFLIP_LIVE_URL is a real OpenAI-compatible server, such as llama-server with SmolLM2-135M-Instruct.
import { expect, test } from "vitest";
import { project } from "../support/project.js";
import { LENIENT, suite, tried } from "../targets/support.js";

const { NOFLIP_LIVE_URL: base_url, NOFLIP_LIVE_MODEL = "local" } = process.env;
const live = test.skipIf(!base_url);
const model = (more, max_tokens = 40) => ({
  model: `openai:${NOFLIP_LIVE_MODEL}`,
  base_url,
  api_key_env: false,
  params: { temperature: 0, [more.api ? "max_output_tokens" : "max_tokens"]: max_tokens },
  ...more,
});
const FRANCE = { id: "france", input: "What is the capital of France?" };
const PARIS = { paris: { type: "contains", all: ["Paris"] } };

live("a real model passes, and regresses when its prompt loses the question", async () => {
  const files = (more) => ({
    "evals/s/suite.yaml": {
      ...suite(model({ allow: "cut_off", ...more }), [FRANCE], PARIS),
      gate: { history: 2 },
    },
  });
  const app = project(files({}));
  const { code, suite: recorded } = await app.json("baseline");
  expect([code, recorded.passed]).toEqual([0, 1]);
  expect((await app.json("run")).verdict).toBe("pass");
  app.write(files({ prompt: "Say hello." }));
  expect(await app.json("run")).toMatchObject({ code: 1, changes: { france: "regressed" } });
});

live("chat history, the Responses API, structured output and the token limit", async () => {
  const schema = {
    type: "object",
    properties: { city: { enum: ["Paris", "Rome"] } },
    required: ["city"],
    additionalProperties: false,
  };
  const input = [
    { role: "user", content: "Let us talk about France." },
    { role: "assistant", content: "Gladly." },
    { role: "user", content: "What is its capital?" },
  ];
  const app = project({
    "evals/a/suite.yaml": suite(model({ allow: "cut_off" }), [{ id: "chat", input }], PARIS),
    "evals/b/suite.yaml": suite(
      model({ allow: "cut_off", api: "responses" }),
      [{ ...FRANCE, id: "responses" }],
      PARIS,
    ),
    "evals/c/suite.yaml": suite(model({ output_schema: schema }), [{ ...FRANCE, id: "json" }], {
      shape: { type: "json_schema", schema },
    }),
    "evals/d/suite.yaml": suite(model({}, 2), [{ ...FRANCE, id: "cut" }], LENIENT),
  });
  const { statuses, trials } = await tried(app);
  expect(statuses).toEqual({ chat: "pass", responses: "pass", json: "pass", cut: "fail" });
  expect(trials.cut.answer).toMatchObject({ stop: "cut_off", usage: { output_tokens: 2 } });
});
