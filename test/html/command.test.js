import { spawnSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { DIST, models, project, ROOT } from "../support/project.js";
import { everyKindOfCase } from "./stored-runs.js";

const SUITE = {
  version: 1,
  target: { model: "openai:gpt-5.5-2026-04-23" },
  graders: { agrees: { type: "contains", all: ["yes"] } },
  cases: ["a", "b"].map((id) => ({ id, input: id })),
};

function summaryOf(repo, file = ".noflip/report.html") {
  return JSON.parse(/id="summary">(.*?)<\/script>/s.exec(repo.read(file))[1]);
}

const changesOf = ({ rows }) => Object.fromEntries(rows.map(({ id, change }) => [id, change]));

test("opens the last run as `run --html` wrote it, or a baseline with its breaks", async () => {
  const server = await models(() => "yes");
  const repo = project({ "evals/s/suite.yaml": SUITE }, server.env);
  await repo.noflip("baseline");
  expect(await repo.noflip("report")).toMatchObject({ code: 0, stderr: "" });
  expect(summaryOf(repo)).toMatchObject({ verdict: "pass", head: { kind: "baseline" } });

  server.reply = ({ user }) => (user === "b" ? "no" : "yes");
  expect((await repo.noflip("run", "--html", "direct.html")).code).toBe(1);
  const { code, stdout } = await repo.noflip("report");
  expect([code, stdout]).toEqual([0, expect.stringMatching(/report\.html\n$/)]);
  expect(changesOf(summaryOf(repo))).toEqual({ a: "unchanged", b: "regressed" });
  expect(summaryOf(repo)).toEqual(summaryOf(repo, "direct.html"));

  expect((await repo.noflip("baseline")).code).toBe(1);
  await repo.noflip("report", ".noflip/baseline.json", "--out", "out/base.html");
  expect(summaryOf(repo, "out/base.html").verdict).toBe("fail");
  expect(changesOf(summaryOf(repo, "out/base.html"))).toEqual({ a: "unchanged", b: "broken" });

  const stale = await repo.noflip("report");
  expect(stale.stderr).toContain(".noflip/baseline.json is not the baseline that this run was gated against");
  expect(stale.stderr).toContain(summaryOf(repo).notes[0].message);
});

test("a lone shard opens as an incomplete run, beside the part of the baseline that it carries", async () => {
  const repo = project({
    "evals/s/suite.yaml": { ...SUITE, target: { recorded: "outputs.jsonl" } },
    "evals/s/outputs.jsonl": SUITE.cases.map(({ id }) => ({ id, output: "yes" })),
  });
  await repo.noflip("baseline", "--out", "elsewhere.json");
  await repo.noflip("run", "--baseline", "elsewhere.json", "--shard", "1/2");
  expect(await repo.noflip("report")).toMatchObject({ code: 0, stderr: "" });
  const { verdict, problems, base } = summaryOf(repo);
  expect([verdict, problems[0].code, base.id]).toEqual([
    "undecided",
    "gap",
    repo.readJson("elsewhere.json").id,
  ]);
});

test("says so when the run's baseline is not at hand", async () => {
  const repo = project({ "run.json": everyKindOfCase()[".noflip/run.json"] });
  const { code, stderr } = await repo.noflip("report", "run.json");
  expect([code, stderr]).toEqual([0, expect.stringMatching(/not at hand.*the-baseline/)]);
  expect(summaryOf(repo).verdict).toBe("undecided");
});

test("refuses what it cannot open, and never writes over a run", async () => {
  const files = everyKindOfCase();
  const repo = project({ ...files, "cut.json": files[".noflip/run.json"].slice(0, 900) });
  const results = await Promise.all([
    project().noflip("report"),
    repo.noflip("report", "cut.json"),
    repo.noflip("report", "--baseline", "gone.json"),
    repo.noflip("report", "--out", "./.noflip/baseline.json"),
  ]);
  expect(results.map(({ code, stderr }) => [code, stderr])).toEqual(
    ["no stored run", "cut short", "gone.json", "would replace"].map((text) => [
      2,
      expect.stringContaining(text),
    ]),
  );
  expect(repo.has(".noflip/report.html")).toBe(false);
  expect(repo.read(".noflip/baseline.json")).toBe(files[".noflip/baseline.json"]);
});

test("the same runs give the same bytes, with no path of the machine in them", async () => {
  const repos = [project(everyKindOfCase()), project(everyKindOfCase())];
  await Promise.all(repos.map((repo) => repo.noflip("report")));
  const [first, second] = repos.map((repo) => repo.read(".noflip/report.html"));
  expect(first === second).toBe(true);
  expect([ROOT, "node_modules"].filter((path) => first.includes(path))).toEqual([]);
});

const canFakeTerminal = process.platform === "linux" && spawnSync("script", ["--version"]).status === 0;

test.skipIf(!canFakeTerminal)("starts a browser only from a terminal outside CI", async () => {
  const opener = '#!/bin/sh\necho "$1" >> opened\n';
  const repo = project({ ...everyKindOfCase(), "bin/xdg-open": opener, "bin/browser": opener });
  for (const name of ["xdg-open", "browser"]) chmodSync(repo.path(`bin/${name}`), 0o755);
  Object.assign(repo.env, { BROWSER: "browser", PATH: repo.path("bin") + delimiter + repo.env.PATH });
  const inTerminal = (flags, env) =>
    spawnSync(
      "script",
      ["-qec", `"${process.execPath}" "${join(DIST, "cli.js")}" report ${flags}`, "/dev/null"],
      {
        cwd: repo.dir,
        env: { ...repo.env, ...env },
      },
    ).status;
  await repo.noflip("report", "--out", "piped.html");
  expect([
    inTerminal("--out ci.html", { CI: "true" }),
    inTerminal("--out no.html --no-open"),
    inTerminal(""),
  ]).toEqual([0, 0, 0]);
  await expect
    .poll(() => repo.has("opened") && repo.read("opened"), { timeout: 20_000 })
    .toMatch(/^file:\S+\/report\.html\n$/);
});
