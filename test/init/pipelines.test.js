import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { git } from "../ci/git.js";
import { project, ROOT } from "../support/project.js";

const FILES = {
  github: ".github/workflows/noflip.yml",
  gitlab: ".gitlab-ci.yml",
  buildkite: ".buildkite/pipeline.yml",
  jenkins: "Jenkinsfile",
};
const FORMS = [[], ["--shards", "4"]];

const inRoot = (file) => readFileSync(join(ROOT, file), "utf8");
const lacks = (program) => !!spawnSync(program, ["--version"]).error;

async function written(system, flags, files) {
  const user = project(files);
  git(user.dir, "init", "--initial-branch=main");
  expect((await user.noflip("init", "--ci", system, ...flags)).code).toBe(0);
  return { text: user.read(FILES[system]), path: user.path(FILES[system]) };
}

function bothForms(system, flags = [], files = {}) {
  return Promise.all(FORMS.map((form) => written(system, [...flags, ...form], files)));
}

test.each(["gitlab", "buildkite", "jenkins"])(
  "the docs show the files that init writes for %s",
  async (system) => {
    for (const { text } of await bothForms(system, ["--target", "model"]))
      expect(inRoot("docs/other-ci.md")).toContain(`\n${text}\`\`\`\n`);
  },
);

test("the workflows are those in the docs, with a concurrency group that cancels only pull requests", async () => {
  const documented = ["docs/github.md", "docs/github-shards.md"].map((page) =>
    parse(/^```yaml\n(.*?)^```/ms.exec(inRoot(page))[1]),
  );
  for (const { concurrency } of documented) {
    expect(concurrency).toEqual({
      group: expect.stringContaining("github.event.pull_request.number || github.run_id"),
      "cancel-in-progress": true,
    });
  }
  expect((await bothForms("github")).map(({ text }) => parse(text))).toEqual(documented);
});

test.skipIf(lacks("actionlint"))("the workflows pass actionlint", async () => {
  const paths = (
    await bothForms("github", [], {
      "package.json": { dependencies: { openai: "7" } },
      "package-lock.json": {},
    })
  ).map(({ path }) => path);
  expect(spawnSync("actionlint", paths, { encoding: "utf8" })).toMatchObject({ status: 0, stdout: "" });
});

test.skipIf(lacks("check-jsonschema")).each([
  ["gitlab", "vendor.gitlab-ci"],
  ["buildkite", "vendor.buildkite"],
])("the files for %s fit its published schema", async (system, schema) => {
  const paths = (await bothForms(system)).map(({ path }) => path);
  const checked = spawnSync("check-jsonschema", ["--builtin-schema", schema, ...paths], { encoding: "utf8" });
  expect(checked).toMatchObject({ status: 0, stdout: expect.stringContaining("ok") });
});

test("a pipeline runs the project's own noflip where it has one, and never one from a registry", async () => {
  const files = {
    "package.json": { devDependencies: { noflip: "github:noflip/noflip#v0" } },
    "package-lock.json": {},
  };
  const scriptOf = async (given) => parse((await written("gitlab", [], given)).text).noflip.script;
  expect(await scriptOf(files)).toEqual(["npm ci", "npx --no-install noflip ci"]);
  expect(await scriptOf({})).toEqual(["npx --yes github:noflip/noflip#v0 ci"]);
});

test("the docs show the starter suite", async () => {
  const user = project({ "node_modules/noflip/dist/suite.schema.json": {} });
  await user.noflip("init");
  expect(inRoot("docs/getting-started.md")).toContain(user.read("evals/support/suite.yaml"));
});
