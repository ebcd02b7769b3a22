// The files under test/fixtures/formats were written by a release, so they are never regenerated.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readRun } from "#built/record/run-file.js";
import { plant, repository } from "./action/support.js";
import { verdict } from "./stand-ins/models.js";
import { models, project, ROOT } from "./support/project.js";
import { readStored } from "./support/stored.js";

const FORMATS = join(ROOT, "test/fixtures/formats");

/** The fixtures' project, with a model that fails the cases in `failing`. */
async function released(format) {
  const server = await models(({ judge, user }) =>
    judge ? verdict("pass") : `${app.failing.includes(user) ? "bad" : "good"} ${user}`,
  );
  const app = Object.assign(project({}, server.env), { server, failing: ["broken", "accepted"] });
  cpSync(join(FORMATS, format), app.dir, { recursive: true });
  return app;
}

describe.each(readdirSync(FORMATS))("format %s", (format) => {
  test("a baseline still gates, with its histories and fingerprints", async () => {
    const app = await released(format);
    const run = (...args) => app.json("run", "--baseline", "baseline.json", ...args);

    const reused = await run("--reuse");
    expect(reused).toMatchObject({
      code: 0,
      suite: { differences: [] },
      cases: { steady: { history: "1111" } },
    });
    expect(reused.changes).toEqual({
      steady: "unchanged",
      broken: "broken",
      accepted: "unchanged",
      stretch: "unchanged",
      label: "unchanged",
    });
    // After the dot comes the address, and the stand-in's port is new each time. Format 1 stored none.
    const asked = (file) => app.readRun(file).suites[0].cases[0].request.split(".")[0];
    expect(asked(".noflip/run.json")).toBe(asked("baseline.json"));
    expect(app.server.calls.length).toBe(format === "1" ? 0 : 4);
    app.failing = ["steady"];
    expect(await run()).toMatchObject({
      code: 1,
      changes: { steady: "regressed", label: "regressed", broken: "improved" },
    });
  });

  test("the next baseline goes on from it, and its history starts with it", async () => {
    const app = await released(format);
    const { cases } = await app.json("baseline", "--out", "baseline.json");
    expect([cases.steady.history, cases.broken.change]).toEqual(["11111", "broken"]);
    const { baselines, broken } = await app.json("history", "--baseline", "baseline.json");
    expect(baselines.slice(-2).map(({ suites }) => suites[0].total)).toEqual([5, 5]);
    expect(broken).toMatchObject([{ id: "broken", marks: expect.stringMatching(/xx$/) }]);
  });

  test("every field opens, and shards merge", async () => {
    const app = await released(format);
    const written = (file) =>
      JSON.parse(JSON.stringify(readStored(app.path(file))), (key, value) =>
        key === "format" || key === "reused" ? undefined : value,
      );
    for (const file of ["baseline.json", "shard-1.json"])
      expect(await readRun(app.dir, file)).toMatchObject(written(file));
    const merged = await app.json("merge", "shard-1.json", "shard-2.json", "--out", "merged.json");
    expect(merged).toMatchObject({ code: 0, cases: { steady: { history: "1111", evidence: "carried" } } });
    const trials = app.readRun("merged.json").suites[0].cases.flatMap((each) => each.trials);
    expect(trials.filter((trial) => "reused" in trial)).toEqual([]);
  });

  test("the Action gates against an artifact", async () => {
    const app = await released(format);
    const names = readdirSync(app.path("evals/app")).map((name) => `evals/app/${name}`);
    const files = Object.fromEntries(names.map((name) => [name, app.read(name)]));
    const repo = await repository(files, { secrets: app.server.env });
    const fields = {
      event: "push",
      head_sha: repo.tip(),
      head_branch: "main",
      path: ".github/workflows/noflip.yml",
    };
    const baseline = readFileSync(join(FORMATS, format, "baseline.json"), "utf8");
    plant(repo, `noflip-baseline-${repo.tip()}`, { "baseline.json": baseline }, fields);
    app.failing.push("steady");
    const { code, comment, outputs } = await repo.pullRequest(repo.open({ "README.md": "A change." }));
    expect([code, comment]).toEqual([1, expect.stringContaining("steady")]);
    expect(readStored(outputs["run-file"]).baseline_id).toBe(JSON.parse(baseline).id);
  });
});

test("the calls that a release captured are replayed, and a request that differs goes live", async () => {
  const app = await released("2/program");
  const run = () => app.json("run", "--baseline", "baseline.json");
  expect(await run()).toMatchObject({ code: 0, cases: { steady: { evidence: "replayed" } } });
  expect(app.server.calls).toEqual([]);

  app.write({ "agent.mjs": app.read("agent.mjs").replace("shorter", "longer") });
  app.failing = ["longer steady"];
  expect(await run()).toMatchObject({ code: 1, changes: { steady: "regressed", other: "unchanged" } });
});
