import { spawnSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Numeral } from "#built/numeral.js";
import { readRun, receiveRun, writeRun } from "#built/record/run-file.js";
import { project, ROOT } from "../support/project.js";
import { readStored } from "../support/stored.js";
import { textOf } from "../support/stored-workloads.js";

const trialOf = (answer, more) => ({ role: "first", status: "pass", answer, grades: [], ...more });

function runOf(...cases) {
  const pins = { input: "i", grading: "g" };
  const suite = { name: "app", file: "evals/app/suite.yaml", version: 1, pin: "p", size: cases.length };
  return {
    format: 2,
    noflip: "0.0.0",
    id: "id",
    kind: "run",
    created_at: "2027-01-01T00:00:00.000Z",
    trials: 1,
    spend: { calls: 0, cost_usd: 0, unpriced_calls: 0, duration_ms: 0 },
    suites: [
      {
        ...suite,
        gate: { history: 10 },
        target: { kind: "module" },
        graders: {},
        cases: cases.map((each, at) => ({
          id: `c${at}`,
          file: "f",
          line: 1,
          input: "",
          pins,
          trials: [],
          ...each,
        })),
      },
    ],
  };
}

const saying = (...outputs) => runOf(...outputs.map((output) => ({ trials: [trialOf({ output })] })));
const firstAnswer = (run) => run.suites[0].cases[0].trials[0].answer;

function stored(run) {
  const app = project();
  writeRun(app.dir, "run.json", run);
  return Object.assign(app, { open: (file = "run.json") => readRun(app.dir, file) });
}

test("any value reads back as it was written, also after a copy, and through an ordinary JSON parser", async () => {
  const key = fc.constantFrom(
    "$value",
    "$number",
    "__proto__",
    "constructor",
    "toJSON",
    "messages",
    "cases",
    "a",
  );
  const text = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.constantFrom(
      '{"$value":0}',
      '\n]}\r\n"cases":[',
      "\ud800",
      "é😀".repeat(200),
      "x".repeat(255),
      "x".repeat(256),
    ),
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 5 },
      fc.oneof(text, fc.nat(3), fc.boolean(), fc.constant(null)),
      fc.array(tie("value"), { maxLength: 4 }),
      fc.array(fc.tuple(key, tie("value")), { maxLength: 4 }).map(Object.fromEntries),
    ),
  }));
  const app = project();
  await fc.assert(
    fc.asyncProperty(value, value, text, async (a, b, output) => {
      const run = runOf({
        input: a,
        expected: b,
        future: a,
        trials: [trialOf({ output, state: [a, b, a] })],
      });
      run.suites[0].target.record = { a, b };
      run.baseline_part = runOf({ input: b }, { input: a });
      const json = JSON.parse(JSON.stringify(run));
      writeRun(app.dir, "a.json", run);
      writeRun(app.dir, "b.json", await readRun(app.dir, "a.json"));
      for (const read of [await readRun(app.dir, "b.json"), readStored(app.path("b.json"))])
        expect(stable(read)).toBe(stable(json));
    }),
    { seed: 11, numRuns: 150 },
  );
});

/** Compares by JSON, since matchers give `constructor` and `__proto__` meanings of their own. */
function stable({ suites, baseline_part, ...run }) {
  return JSON.stringify([run, suites, baseline_part && stable(baseline_part)]);
}

test("a number stays as it was typed", async () => {
  const numbers = ["9.90", "02134", "1234567890123456789"].map((text) => new Numeral(text));
  const run = await stored(runOf({ expected: numbers, vars: { long: textOf(1, 300), numbers } })).open();
  const [{ expected, vars }] = run.suites[0].cases;
  expect([expected, vars.numbers]).toStrictEqual([numbers, numbers]);
});

test("each message of a captured conversation is stored once, however many requests repeat it", async () => {
  const messages = Array.from({ length: 60 }, (_, at) => ({
    role: "user",
    content: textOf(at, at % 2 ? 80 : 900),
  }));
  const tools = [{ name: "look", description: textOf("tool", 100) }];
  const calls = Array.from({ length: 30 }, (_, at) => ({
    via: "OPENAI_BASE_URL",
    method: "POST",
    path: "/chat",
    key: `k${at}`,
    status: 200,
    reply: "{}",
    start_ms: 0,
    latency_ms: 1,
    request: { tools, messages: messages.slice(0, 2 * at + 2) },
  }));
  const run = runOf({ trials: Array(10).fill(trialOf({ output: "done", messages }, { calls })) });
  const app = stored(run);
  for (const text of [...messages.map(({ content }) => content), tools[0].description])
    expect(app.read("run.json").split(text)).toHaveLength(2);
  expect(app.read("run.json").length).toBeLessThan(JSON.stringify(run).length / 50);
  expect(await app.open()).toEqual(run);
});

test("answers can be spread, cloned and changed like any object", async () => {
  const answer = { output: textOf(1, 500), retrieved: [{ id: "d", text: textOf(2, 500) }], model: "m" };
  const app = stored(runOf({ trials: [trialOf(answer)] }));
  const run = await app.open();
  expect([{ ...firstAnswer(run) }, structuredClone(firstAnswer(run))]).toStrictEqual([answer, answer]);
  firstAnswer(run).output = "changed";
  writeRun(app.dir, "run.json", run);
  expect(firstAnswer(await app.open())).toEqual({ ...answer, output: "changed" });
});

describe("a large file", () => {
  const output = textOf(0, 34e6);

  test("stays readable when it is replaced and when it is deleted", async () => {
    const app = stored(saying(output));
    const run = await app.open();
    writeRun(app.dir, "run.json", saying("other"));
    rmSync(app.path("run.json"));
    expect(firstAnswer(run).output === output).toBe(true);
  });

  test("is never misread when it is written over in place, and the gate's fields need no reading", async () => {
    const call = { via: "v", method: "POST", path: "/", key: "k", status: 200, start_ms: 0, latency_ms: 1 };
    const figures = { usage: { input_tokens: 1 }, model: "m", system_fingerprint: "f" };
    const answer = { output, tool_calls: [{ name: "f", args: { output }, result: output }], ...figures };
    const app = stored(
      runOf({ trials: [trialOf(answer, { calls: [{ ...call, request: { output }, reply: output }] })] }),
    );
    utimesSync(app.path("run.json"), 1, 1);
    const run = await app.open();
    writeRun(app.dir, "other.json", saying(textOf(1, 34e6)));
    copyFileSync(app.path("other.json"), app.path("run.json"));
    expect(() => firstAnswer(run).output).toThrow("written over while it was in use");
    const { usage, model, system_fingerprint, tool_calls } = firstAnswer(run);
    expect({ usage, model, system_fingerprint }).toEqual(figures);
    expect([tool_calls.length, { ...run.suites[0].cases[0].trials[0] }.calls[0].key]).toEqual([1, "k"]);
  });
});

describe("a file that another program has saved", () => {
  const run = saying(textOf(1, 500), "short", textOf(2, 500));

  test.each([
    ["with Windows line ends", (text) => text.replaceAll("\n", "\r\n")],
    ["indented", (text) => JSON.stringify(JSON.parse(text), null, 2)],
    ["on one line", (text) => JSON.stringify(JSON.parse(text))],
    ["with no last line end", (text) => text.trimEnd()],
    ["with one case spread over lines", (text) => text.replace('{"id":"c1",', '{\n"id": "c1",\n')],
    ["with its references written out", (text) => JSON.stringify(readStored(Buffer.from(text)))],
  ])("%s reads the same", async (_name, change) => {
    const app = stored(run);
    writeFileSync(app.path("run.json"), change(app.read("run.json")));
    expect(await app.open()).toEqual(run);
  });
});

describe("a damaged file is refused when it is opened", () => {
  const whole = () =>
    stored(runOf({ trials: [trialOf({ output: textOf(1, 300), state: [textOf(2, 300)] })] }));

  test("wherever it is cut, and whichever line it loses", async () => {
    const app = whole();
    const text = app.read("run.json").trimEnd();
    const lines = text.split("\n");
    const cuts = Array.from({ length: Math.ceil(text.length / 7) }, (_, at) => text.slice(0, at * 7));
    for (const damaged of [...cuts, ...lines.map((_, at) => `${lines.toSpliced(at, 1).join("\n")}\n`)]) {
      writeFileSync(app.path("run.json"), damaged);
      await expect(app.open()).rejects.toThrow(/run\.json: (this is not a|suite app holds 0 of)/);
    }
  });

  const doubling = Array.from({ length: 40 }, (_, at) => `[{"$value":${at}},{"$value":${at}}]`);
  test.each([
    ["a value that holds itself", ['[{"$value":0}]'], "damaged"],
    ["values that multiply", ['"x"', ...doubling], "damaged"],
    ["a reference to nothing", [], "damaged"],
    ["a value of the wrong type", ["[1]"], "answer/output must be string"],
  ])("with %s", async (_name, values, message) => {
    const app = stored(saying("here"));
    const text = app.read("run.json").replace('"here"', '{"$value":0}');
    writeFileSync(
      app.path("run.json"),
      text.replace("[", `[${values.map((value) => `\n${value}`).join(",")}`),
    );
    await expect(app.open()).rejects.toThrow(message);
  });

  test("or said to be newer, however it is laid out", async () => {
    const app = project({ "a.json": '{"format":3}', "b.json": '{"format":3}\n{"more":1}\n' });
    for (const file of ["a.json", "b.json"])
      await expect(readRun(app.dir, file)).rejects.toThrow("Upgrade noflip");
  });
});

test("a run is read from a stream, up to the size that is allowed", async () => {
  const run = saying(textOf(1, 3e6), "é".repeat(1e6));
  const path = stored(run).path("run.json");
  const receive = (most) => receiveRun(Readable.from([readFileSync(path)]), "the download", most);
  expect(JSON.stringify((await receive(statSync(path).size)).suites) === JSON.stringify(run.suites)).toBe(
    true,
  );
  await expect(receive(2 ** 20)).rejects.toThrow("the download is larger than the limit of 1 MiB");
});

test.skipIf(spawnSync("jq", ["--version"]).status !== 0)(
  "the documented jq filter writes a run out whole",
  () => {
    const [, command] = /```sh\n(jq [^]*?)```/.exec(readFileSync(join(ROOT, "docs/run-format.md"), "utf8"));
    const state = [{ text: textOf(2, 300) }, { $value: 1, price: new Numeral("9.90") }, { $number: "7" }];
    const run = runOf({ trials: [trialOf({ output: textOf(1, 300), state })] });
    const app = project();
    writeRun(app.dir, ".noflip/run.json", run);
    const { stdout } = spawnSync("sh", ["-c", command], { cwd: app.dir, encoding: "utf8" });
    expect(JSON.parse(stdout)).toEqual(JSON.parse(JSON.stringify(run)));
  },
);
