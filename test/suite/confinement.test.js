import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { DIST, PLANTED, project } from "../support/project.js";
import { JUDGE, MODEL } from "../support/scripted.js";

const SUITE = "repo/evals/s/suite.yaml";
const usual = {
  target: { recorded: "outputs.jsonl" },
  graders: { g: { type: "contains", all: "ok" } },
  cases: [{ id: "a", input: "hi" }],
};

/** Each of these is valid where the suite names it, so only its place can get it refused. */
const FILES = {
  "text.md": PLANTED,
  "schema.json": { type: "string", description: PLANTED },
  "cases.yaml": [{ id: "a", input: PLANTED }],
  "cases.csv": `id,input\na,${PLANTED}\n`,
  "outputs.jsonl": [{ id: "a", output: `ok ${PLANTED}` }],
  "traces.jsonl": [
    {
      id: "t",
      messages: [
        { role: "user", content: PLANTED },
        { role: "assistant", content: "ok" },
      ],
    },
  ],
  "labels.jsonl": [{ output: "ok", label: "pass", note: PLANTED }],
  "app.mjs": "export default () => true;",
};

/** A repository, with the same files in one of its folders and in a folder beside it. */
function repository(suite, { git = true } = {}) {
  const copies = ["outside", "repo/inside"].flatMap((folder) =>
    Object.entries(FILES).map(([name, content]) => [`${folder}/${name}`, content]),
  );
  const app = project({
    ...Object.fromEntries(copies),
    "repo/evals/s/outputs.jsonl": [{ id: "a", output: "ok" }],
    [SUITE]: { ...usual, ...suite },
  });
  if (git) mkdirSync(app.path("repo/.git"));
  return Object.assign(app, {
    link: (name, to) => symlinkSync(app.path(to), app.path(name)),
    validate: (cwd = "repo", ...paths) =>
      app.start(join(DIST, "cli.js"), ["validate", ...paths], { cwd: app.path(cwd) }).done,
  });
}

const grader = (g) => ({ graders: { g } });
const REFERENCES = {
  "a prompt": (at) => ({ target: { model: MODEL, system: { file: `${at}/text.md` } } }),
  "a recorded fact": (at) => ({ target: { ...usual.target, record: { notes: { file: `${at}/text.md` } } } }),
  "a case's var": (at) => ({ cases: [{ id: "a", vars: { notes: { file: `${at}/text.md` } } }] }),
  "a context document": (at) => ({ cases: [{ id: "a", context_documents: [`${at}/text.md`] }] }),
  "a case file": (at) => ({ cases: `${at}/cases.yaml` }),
  "a table": (at) => ({ cases: { file: `${at}/cases.csv` } }),
  "a glob": (at) => ({ cases: `${at}/*.csv` }),
  "a glob with choices": (at) => ({ cases: `${at}/{cases,none}.yaml` }),
  "recorded outputs": (at) => ({ target: { recorded: `${at}/outputs.jsonl` } }),
  "traces to replay": (at) => ({
    target: { model: MODEL },
    cases: { replay: `${at}/traces.jsonl`, turns: "all" },
  }),
  "a module": (at) => ({ target: { module: `${at}/app.mjs` } }),
  "a schema": (at) => grader({ type: "json_schema", schema: { file: `${at}/schema.json` } }),
  "a schema's $ref": (at) => grader({ type: "json_schema", schema: { $ref: `${at}/schema.json` } }),
  "a rubric": (at) => grader({ ...JUDGE, rubric: { file: `${at}/text.md` } }),
  labels: (at) => grader({ type: "human", labels: `${at}/labels.jsonl` }),
  "a script's files": (at) => grader({ type: "script", command: ["true"], files: `${at}/text.md` }),
};

const REFUSED = {
  code: 2,
  stderr: expect.stringMatching(/evals\/s\/suite\.yaml:\d+: .* leads outside the repository/),
};

describe("a suite's files stay in the repository", () => {
  test.each(Object.entries(REFERENCES))("%s, by path and by link", async (_name, suiteWith) => {
    const app = repository(suiteWith("../../../outside"));
    expect(await app.validate()).toMatchObject(REFUSED);

    app.link("repo/evals/s/far", "outside");
    app.link("repo/evals/s/near", "repo/inside");
    const naming = (folder) => app.write({ [SUITE]: { ...usual, ...suiteWith(folder) } }).validate();
    expect(await naming("far")).toMatchObject(REFUSED);
    expect(await naming("near")).toMatchObject({ code: 0, stderr: "" });
  });

  test("an absolute path, a missing file, a look-alike folder and git's own files are refused alike", async () => {
    const app = repository().write({ "repo-2/text.md": PLANTED, "repo/.git/config": PLANTED });
    const paths = [
      app.path("outside/text.md"),
      "../../../outside/missing.md",
      "../../../repo-2/text.md",
      "..\\..\\..\\outside\\text.md",
      "../../.git/config",
    ];
    for (const file of paths) {
      app.write({ [SUITE]: { ...usual, cases: [{ id: "a", input: { file } }] } });
      expect(await app.validate()).toMatchObject(REFUSED);
    }
  });

  test.each([
    ["a file that a glob finds", "evals/s/more.yaml", { cases: "m*.yaml" }],
    ["another suite", "evals/suite.yml", {}],
    ["accepted.yaml", "evals/s/accepted.yaml", {}],
    ["a calibration", "evals/s/calibrations", grader(JUDGE)],
  ])("%s cannot be a link that leaves it", async (_name, link, suite) => {
    const app = repository(suite);
    app.link(`repo/${link}`, link.includes(".") ? "outside/cases.yaml" : "outside");
    expect(await app.validate()).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("leads outside the repository"),
    });
  });

  test("the repository is found from any folder; without git, it is the working folder", async () => {
    const suite = REFERENCES["a case's var"]("../../inside");
    const inGit = repository(suite);
    expect((await inGit.validate("repo/evals/s", "suite.yaml")).code).toBe(0);
    expect((await inGit.validate("outside", "../repo/evals")).code).toBe(0);

    const plain = repository(suite, { git: false });
    expect((await plain.validate()).code).toBe(0);
    expect((await plain.validate("outside", `../${SUITE}`)).code).toBe(0);
    expect((await plain.validate("repo/evals", ".")).stderr).toContain("leads outside the repository");
    expect(await repository(REFERENCES.labels("../../../outside"), { git: false }).validate()).toMatchObject(
      REFUSED,
    );
  });

  test("a local model's folder may be anywhere", async () => {
    const embeddings = { folder: "../../../outside/model" };
    const app = repository(grader({ type: "similarity", reference: "ok", embeddings }));
    app.write({ "outside/model/tokenizer.json": {}, "outside/model/model.onnx": "" });
    expect(await app.validate()).toMatchObject({ code: 0, stderr: "" });
  });
});
