import { expect, test } from "vitest";
import { MODEL_KEY, verdict } from "../stand-ins/models.js";
import { models, project } from "../support/project.js";
import { byAnswer, judge, judged, labelled, SUITE, section, suiteFiles } from "./support.js";

const STUDY = labelled({ "pass pass": 120, "fail fail": 50, "fail pass": 20, "pass fail": 10 });
const SMALL = labelled({ "pass pass": 4, "fail fail": 3, "fail pass": 1 });
const STORED = "evals/shop/calibrations/helpful.json";
const calibrate = ["calibrate", SUITE, "--judge", "helpful", "--labels", "labels.jsonl"];

async function setUp(labels, settings, reply = byAnswer) {
  const made = await judged(reply, { helpful: judge(settings) }, { a: "pass" });
  made.app.write({ "labels.jsonl": labels });
  return made;
}

test("200 answers give agreement 0.85, kappa 0.66 and 29% false passes, with no target key or call", async () => {
  const server = await models(byAnswer);
  const files = suiteFiles(
    { helpful: judge() },
    { a: "" },
    { target: { model: "anthropic:claude-haiku-5-5" } },
  );
  const app = project({ ...files, "labels.jsonl": STUDY }, { ...server.env, ANTHROPIC_API_KEY: "" });
  const { code, json } = await app.json(...calibrate);
  expect(code).toBe(0);
  expect(json).toMatchObject({
    agreement: 0.85,
    kappa: expect.closeTo(0.6591, 4),
    kappa_interval: [expect.closeTo(0.532, 3), expect.closeTo(0.757, 3)],
    false_pass_rate: 20 / 70,
    matrix: { pass: { pass: 120, fail: 10 }, fail: { pass: 20, fail: 50 } },
    stored: STORED,
  });
  expect(json.false_passes.map(({ line }) => line)).toEqual(Array.from({ length: 20 }, (_, n) => 171 + n));
  expect([server.judgeCalls().length, server.targetCalls().length]).toEqual([200, 0]);

  const { stdout } = await app.noflip(...calibrate);
  expect(stdout).toMatch(
    /agreement +0\.85.*\n +kappa +0\.66 +95% interval 0\.53 to 0\.76\n +false passes +29%/,
  );
  expect(stdout).toMatch(/The judge passed what people failed.*labels\.jsonl:171\n +input +fail pass 0\n/s);
});

test("recorded verdicts need no call or key, and are stored only for the snapshot that gave them", async () => {
  const lines = STUDY.map((line) => ({ ...line, verdict: line.output.split(" ")[0] }));
  const app = project({
    ...suiteFiles({ helpful: judge() }, { a: "" }),
    "labels.jsonl": [...lines, SMALL[0]],
  });
  const { json } = await app.json(...calibrate, "--recorded");
  expect(json).toMatchObject({ answers: 200, agreement: 0.85, stored: null, spend: { calls: 0 } });
  expect(json.warnings).toContain("Left out 1 line with no recorded verdict.");
  expect(app.has(STORED)).toBe(false);
  app.write({ "labels.jsonl": lines.map((line) => ({ ...line, snapshot: json.snapshot })) });
  expect((await app.json(...calibrate, "--recorded")).stored).toBe(STORED);
});

test("min_kappa keeps a run from being green until a calibration of that very judge meets it", async () => {
  const { app } = await setUp(SMALL, { min_kappa: 0.75 });
  const change = (settings) => app.write(suiteFiles({ helpful: judge(settings) }, { a: "pass" }));
  const refusal = async () => {
    const { code, stderr } = await app.noflip("run");
    expect(code).toBe(2);
    return stderr;
  };
  expect(await refusal()).toContain("min_kappa demands a calibration");
  expect(await app.json(...calibrate)).toMatchObject({ code: 0, kappa: 0.75 });
  expect(await app.noflip("baseline")).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/helpful: .*kappa 0\.75/),
  });
  const run = await app.json("run");
  expect(run.code).toBe(0);
  expect(Object.values(run.suite.judges)[0].calibration).toEqual({
    kappa: 0.75,
    answers: 8,
    false_pass_rate: 0.25,
  });

  change({ min_kappa: 0.8 });
  expect(await refusal()).toContain("has a kappa of 0.75, below its min_kappa of 0.8");
  expect((await app.noflip(...calibrate)).code).toBe(1);
  change({ min_kappa: 0.75, rubric: "Is kind." });
  expect(await refusal()).toContain("is stale");
  change({ min_kappa: 0.75, min_score: 4 });
  expect(await refusal()).toContain("is stale");
  change({ rubric: "Is kind." });
  expect((await app.noflip("validate")).stdout).toContain("The calibration of the judge helpful is stale");
});

test("a calibration goes stale when another model serves the judge", async () => {
  let model = "one";
  const { app } = await setUp(SMALL, { min_kappa: 0.5 }, (call) => ({ text: byAnswer(call), model }));
  await app.noflip(...calibrate);
  model = "two";
  const run = await app.json("run");
  expect(run.code).toBe(3);
  expect(run.cases.a.graders[0].reason).toContain("it measured one, and two now serves it");
  expect(Object.values(run.suite.judges)[0].calibration).toBeUndefined();
});

test("errors, or labels of one kind, are undecided and leave the stored calibration alone", async () => {
  const { app } = await setUp(SMALL);
  await app.noflip(...calibrate);
  const before = app.read(STORED);
  app.write({ "labels.jsonl": [...SMALL, { input: "q", output: `garbled ${MODEL_KEY}`, label: "fail" }] });
  const erring = await app.json(...calibrate);
  expect(erring).toMatchObject({ code: 3, stored: null, answers: 8, errors: [{ line: 9 }] });
  app.write({ "labels.jsonl": labelled({ "pass pass": 3 }) });
  expect(await app.json(...calibrate)).toMatchObject({ code: 3, kappa: null, false_pass_rate: null });
  expect(app.read(STORED)).toBe(before);
});

test("labels are about the trial, so `not`, `path` and unknown count as in a run; examples are left out", async () => {
  const line = (reply, label) => ({ input: "q", output: JSON.stringify({ reply }), label });
  const labels = [
    line("fail", "pass"),
    line("pass", "fail"),
    line("unknown", "pass"),
    line(undefined, "fail"),
  ];
  const examples = [{ output: "shown", verdict: "pass" }];
  const { app, server } = await setUp([...labels, { input: "q", output: "shown", label: "fail" }], {
    not: true,
    path: "$.reply",
    examples,
  });
  const { json } = await app.json(...calibrate);
  expect(json).toMatchObject({
    answers: 4,
    unknown: 1,
    matrix: { pass: { pass: 1, fail: 1 }, fail: { pass: 0, fail: 2 } },
  });
  expect(server.calls).toHaveLength(3);
});

test("placeholders are filled from the line, or from the case with its input", async () => {
  const { app, server } = await judged(
    () => verdict("pass"),
    { helpful: judge({ reference: "{{ expected.answer }}" }) },
    { a: { output: "", case: { expected: { answer: "from the case" } } } },
  );
  const labels = [
    { input: "question a", output: "1", label: "pass" },
    { id: "a", output: "2", label: "pass" },
    { input: "other", output: "3", label: "fail", expected: { answer: "from the line" } },
    { input: "other", output: "4", label: "fail", reference: "given" },
  ];
  await app.write({ "labels.jsonl": labels }).noflip(...calibrate);
  const references = Object.fromEntries(
    server.calls.map((call) => [section(call, "answer"), section(call, "reference")]),
  );
  expect(references).toEqual({ 1: "from the case", 2: "from the case", 3: "from the line", 4: "given" });

  app.write({ "labels.jsonl": [...labels, { input: "other", output: "5", label: "fail" }] });
  const { code, stderr } = await app.noflip(...calibrate);
  expect([code, server.calls.length]).toEqual([2, 4]);
  expect(stderr).toContain("labels.jsonl:5: the judge uses expected.answer");
});

test("a spreadsheet's labels, in the default place or named, give the same figures", async () => {
  const { app } = await setUp(SMALL);
  const rows = SMALL.map(({ input, output, label }) => `${input};"${output}";${label.toUpperCase()} ;Ann`);
  app.write({
    "evals/shop/labels/helpful.jsonl": SMALL,
    "labels.csv": `\uFEFFWeek 1;;;\r\nInput;Output;Label;By\r\n;;;\r\n${rows.join("\r\n")}\r\n`,
  });
  const clean = await app.json("calibrate");
  const sheet = await app.json("calibrate", "evals/shop", "--labels", "labels.csv");
  expect([clean.kappa, sheet.kappa]).toEqual([0.75, 0.75]);
  expect(sheet.false_passes).toMatchObject([{ line: 11, output: "pass 0" }]);
});

test.each([
  [[{ input: "q", output: "a", label: "good" }], [], 'labels.jsonl:1: the label cannot be "good"'],
  [[SMALL[0], { input: "q", label: "pass" }], [], "labels.jsonl:2: this line has no output"],
  [[{ input: "q", output: "a", label: "tie" }], [], "this judge is not pairwise"],
  [[], [], "holds no labels"],
  [SMALL, ["--recorded"], "labels.jsonl:1: this line has no verdict"],
  [SMALL, ["--judge", "helpfull"], 'no judge named "helpfull"'],
  [SMALL, ["--labels", "gone.csv"], "cannot read gone.csv"],
])("bad input %#: exits 2 before any call", async (labels, flags, message) => {
  const { app, server } = await setUp(labels);
  const { code, stderr } = await app.noflip(...calibrate, ...flags);
  expect([code, server.count]).toEqual([2, 0]);
  expect(stderr).toContain(message);
});

test("a pairwise judge that favours the longer answer, or the first, is shown up", async () => {
  const pair = (output, against, label) => ({ input: "q", output, against, label });
  const { app } = await setUp(
    [
      pair("a", "long b", "first"),
      pair("long c", "d", "second"),
      pair("long e", "f", "first"),
      pair("g", "h", "tie"),
    ],
    { against: "baseline" },
    (call) => verdict(section(call, "second").startsWith("long") ? "second" : "first"),
  );
  const { json } = await app.json(...calibrate);
  expect(json).toMatchObject({
    agreement: 0.5,
    false_pass_rate: 1,
    false_passes: [{ line: 2, against: "d" }],
  });
  expect(json.pairwise).toMatchObject({
    consistency: 0.75,
    prefers_first: 5 / 8,
    prefers_longer: { judge: 1, people: 1 / 3 },
  });
});
