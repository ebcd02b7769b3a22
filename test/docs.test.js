import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { DIST, project, ROOT } from "./support/project.js";

const read = (file) => readFileSync(join(ROOT, file), "utf8");
const PAGES = [
  "README.md",
  "SECURITY.md",
  ...readdirSync(join(ROOT, "docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];
const blocks = (page, language) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm"))].map(([, text]) => text);

test.each(PAGES)("%s: each suite, or part of one, fits the published schema", (page) => {
  const validate = new Ajv({ strict: false }).compile(
    JSON.parse(readFileSync(join(DIST, "suite.schema.json"), "utf8")),
  );
  const parts = blocks(page, "yaml").filter(
    (text) => /^(target|graders|cases|gate):/m.test(text) && !/^(jobs|stages|steps|unconverted):/m.test(text),
  );
  const faults = parts.flatMap((text) =>
    validate({ target: { command: ["x"] }, cases: "x", ...parse(text) }) ? [] : [text, validate.errors],
  );
  expect(faults).toEqual([]);
});

test.each(PAGES)("%s: each link within the project leads somewhere", (page) => {
  const anchors = (file) =>
    [...read(file).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w\- ]/g, "")
        .replaceAll(" ", "-"),
    );
  const prose = read(page)
    .replace(/^```[^]*?^```/gm, "")
    .replace(/`[^`\n]*`/g, "");
  const dead = [...prose.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(([, path, anchor]) => {
    const file = path ? join(dirname(page), path) : page;
    return !existsSync(join(ROOT, file)) || (anchor && !anchors(file).includes(anchor));
  });
  expect(dead.map(([link]) => link)).toEqual([]);
});

test("the README lists every page", () => {
  expect(PAGES.slice(1).filter((page) => !read("README.md").includes(`(${page})`))).toEqual([]);
});

test("docs/cli.md has every flag, and no page gives a command a flag that it lacks", async () => {
  const app = project();
  const names = [
    ...(await app.noflip("--help")).stdout
      .split("Commands:")[1]
      .split("Examples:")[0]
      .matchAll(/^ {2}(?!help)([a-z]+)/gm),
  ].map(([, name]) => name);
  const flagsIn = (text) => text.match(/(?<![\w-])--[a-z][a-z-]*/g) ?? [];
  const flags = {};
  for (const name of names)
    flags[name] = flagsIn(
      (await app.noflip(...(name === "import" ? [name, "promptfoo"] : [name]), "--help")).stdout,
    );
  expect(names).toContain("baseline");
  expect(
    Object.values(flags)
      .flat()
      .filter((flag) => !flagsIn(read("docs/cli.md")).includes(flag)),
  ).toEqual([]);
  const uses = PAGES.flatMap((page) => [
    ...read(page).matchAll(new RegExp(`noflip (${names.join("|")})\\b([^\`\n#&|;]*)`, "g")),
  ]);
  expect(
    uses
      .filter(([, name, rest]) => flagsIn(rest).some((flag) => !flags[name].includes(flag)))
      .map(([use]) => use),
  ).toEqual([]);
});

test("the CLI gives the version in package.json, which the changelog describes", async () => {
  const { version } = JSON.parse(read("package.json"));
  expect((await project().noflip("--version")).stdout).toBe(`${version}\n`);
  expect(read("CHANGELOG.md")).toContain(`## ${version}`);
});
