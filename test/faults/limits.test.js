import { truncateSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { models, project } from "../support/project.js";
import { GOOD, MODEL } from "../support/scripted.js";

const nested = (levels) => "[".repeat(levels) + "]".repeat(levels);
const suite = (fields) => ({ target: { recorded: "outputs.jsonl" }, graders: { good: GOOD }, ...fields });
const HEAD = "target: { recorded: outputs.jsonl }\ngraders: { good: { type: contains, all: good } }\n";
const OUTPUTS = { "evals/s/outputs.jsonl": [{ id: "a", output: "good" }] };
const withCases = (name, text) => ({
  "evals/s/suite.yaml": suite({ cases: name }),
  [`evals/s/${name}`]: text,
});
const withOutputs = (text) => ({
  "evals/s/suite.yaml": suite({ cases: [{ id: "a" }] }),
  "evals/s/outputs.jsonl": text,
});

/** Each gives the files of a project in which one value is `deep`. */
const FILES = {
  "suite.yaml": (deep) => ({ "evals/s/suite.yaml": `${HEAD}cases:\n  - { id: a, input: ${deep} }\n` }),
  "cases.json": (deep) => withCases("cases.json", `[{"id": "a", "input": ${deep}}]`),
  "loose.json": (deep) => withCases("loose.json", `[{"id": "a", "input": ${deep}},]`),
  "cases.jsonl": (deep) => withCases("cases.jsonl", `{"id": "a", "input": ${deep}}\n`),
  "cases.tsv": (deep) => withCases("cases.tsv", `id\tinput:json\na\t${deep}\n`),
  "outputs.jsonl": (deep) => withOutputs(`{"id": "a", "output": "good", "state": ${deep}}\n`),
  "traces.jsonl": (deep) => ({
    "evals/s/suite.yaml": suite({ target: { recorded: "traces.jsonl" }, cases: [{ id: "a" }] }),
    "evals/s/traces.jsonl": [
      {
        id: "a",
        messages: [{ role: "assistant", content: "good", tool_calls: [{ name: "f", arguments: deep }] }],
      },
    ],
  }),
};

describe("nesting", () => {
  test.each(Object.entries(FILES))(
    "%s may nest 150 deep, and is refused past 200",
    async (file, filesWith) => {
      const run = (levels) => project({ ...OUTPUTS, ...filesWith(nested(levels)) }).noflip("run");
      expect(await run(150)).toMatchObject({ code: 0, stderr: "" });
      for (const levels of [201, 50_000]) {
        expect(await run(levels)).toMatchObject({
          code: 2,
          stderr: expect.stringMatching(`evals/s/${file}:\\d+: .*deeper than the limit of 200`),
        });
      }
    },
  );

  test.each([201, 50_000])("an answer that nests %i deep fails its own trial", async (levels) => {
    const deep = nested(levels);
    const server = await models(() => ({ toolCalls: [{ name: "f", args: deep }] }));
    const targets = {
      command: { command: ["cat", "../reply.json"], response: { output: "$.text", state: "$.deep" } },
      module: { module: "../app.mjs" },
      model: { model: MODEL, tools: [{ name: "f" }] },
    };
    const suites = Object.entries(targets).map(([id, target]) => [
      `evals/${id}/suite.yaml`,
      suite({ target, cases: [{ id, input: "hi" }] }),
    ]);
    const app = project(Object.fromEntries(suites), server.env).write({
      "evals/reply.json": `{"text": "good", "deep": ${deep}}`,
      "evals/app.mjs": `export default () => ({ output: "good", state: JSON.parse("${nested(201)}") });`,
    });
    const { cases } = await app.json("run", "--html", "report.html");
    for (const id of Object.keys(targets)) {
      expect(cases[id], id).toMatchObject({
        status: "fail",
        problem: expect.stringContaining("deeper than the limit of 200"),
      });
    }
  });
});

describe("YAML aliases", () => {
  const validate = (cases) =>
    project({ ...OUTPUTS, "evals/s/suite.yaml": `${HEAD}cases:\n${cases}\n` }).noflip("validate");

  test.each([
    ["one that holds itself", "  - { id: a, input: &self [*self, *self] }", "its own anchor"],
    [
      "ones that multiply",
      `  - id: a\n    vars:\n      l0: &l0 [x]\n${Array.from({ length: 12 }, (_, at) => `      l${at + 1}: &l${at + 1} [${Array(9).fill(`*l${at}`).join(", ")}]`).join("\n")}`,
      "100,000 times",
    ],
    [
      "ones that repeat a long text",
      `  - id: a\n    vars: { text: &text ${"x".repeat(2 ** 20)} }\n    input: [${Array(5000).fill("*text").join(", ")}]`,
      "limit of 500 MiB",
    ],
  ])("%s: refused", async (_name, cases, message) => {
    const { code, stderr } = await validate(cases);
    expect(stderr).toMatch(/evals\/s\/suite\.yaml:\d+: /);
    expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  });

  test("an anchor may serve every case", async () => {
    const others = Array.from({ length: 2000 }, (_, at) => `  - { id: c${at}, vars: *vars }`);
    const cases = ["  - { id: a, vars: &vars { plan: basic } }", ...others].join("\n");
    const text = `${HEAD.replace("recorded: outputs.jsonl", "command: [cat]")}cases:\n${cases}\n`;
    expect((await project({ "evals/s/suite.yaml": text }).noflip("validate")).stdout).toContain(
      "2,001 cases",
    );
  });
});

test.each([
  ["cases.jsonl", 501, "500 MiB"],
  ["cases.csv", 101, "100 MiB"],
])("%s of %i MiB is refused unread", async (name, mib, limit) => {
  const app = project({ ...OUTPUTS, ...withCases(name, "") });
  truncateSync(app.path(`evals/s/${name}`), mib * 2 ** 20);
  expect(await app.noflip("validate")).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(`suite.yaml:\\d+: evals/s/${name} is larger than the limit of ${limit}`),
  });
});

test.each([MODEL, "anthropic:claude-sonnet-5-5"])(
  "a reply of over 64 MiB from %s is an error, asked for once",
  async (model) => {
    const server = await models(() => "x".repeat(65 * 2 ** 20));
    const app = project(
      { "evals/s/suite.yaml": suite({ target: { model }, cases: [{ id: "a", input: "hi" }] }) },
      server.env,
    );
    expect(await app.json("run")).toMatchObject({
      code: 3,
      spend: { calls: 1 },
      cases: { a: { problem: expect.stringContaining("larger than 64 MiB") } },
    });
  },
);
