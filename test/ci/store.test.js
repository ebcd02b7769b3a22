import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { PLANTED, project } from "../support/project.js";
import { git } from "./git.js";
import { collect, outputs, repository } from "./repository.js";

/** Jobs of a system that noflip does not know, around one store. */
async function anySystem(name) {
  const repo = await repository();
  const store = project().path(name);
  const job = async (event, commit, { env, depth, flags = [], prepare } = {}) => {
    const workspace = repo.checkout(commit, env, { depth });
    prepare?.(workspace);
    const result = await workspace.noflip(
      "ci",
      "--store",
      store,
      ...(event ? ["--event", event] : []),
      ...flags,
    );
    const run = workspace.has(".noflip/ci/run.json") ? workspace.readJson(".noflip/ci/run.json") : undefined;
    return { ...result, workspace, run };
  };
  return { repo, store, job };
}

test("a folder gives the nearest ancestor's baseline, also to a shallow checkout", async () => {
  const { repo, store, job } = await anySystem("baselines");
  const adopted = await job("baseline", repo.first);
  repo.commit("main");
  repo.commit("main");
  const work = repo.commit("work", outputs({ a: "no" }));
  const tip = repo.commit("main", outputs({ a: "no" }));
  expect((await job("baseline", tip, { depth: 1 })).code).toBe(1);
  expect(readdirSync(store).sort()).toEqual([`${repo.first}.json`, `${tip}.json`].sort());

  const gated = await job("run", work, { depth: 1, flags: ["--json"] });
  expect(gated).toMatchObject({ code: 1, run: { baseline_id: adopted.run.id } });
  expect(gated.run.facts).toEqual({ behind: { commits: 2 } });
  expect(JSON.parse(gated.stdout).verdict).toBe("fail");

  const offline = ({ dir }) => git(dir, "remote", "remove", "origin");
  const blind = await job("baseline", repo.commit("main"), { depth: 1, prepare: offline });
  expect(blind).toMatchObject({ code: 2, stderr: expect.stringContaining("too little history") });
});

test("a release branch keeps its own baselines, which do not excuse its merge into main", async () => {
  const { repo, job } = await anySystem("baselines");
  const on = (env) => ({
    env: { JENKINS_URL: "https://example.com/", ...env },
    flags: ["--base-branch", "release/*"],
  });
  await job(undefined, repo.first, on({ BRANCH_NAME: "main", BRANCH_IS_PRIMARY: "true" }));
  const release = repo.commit("release/1", outputs({ a: "no" }));
  expect(await job(undefined, release, on({ BRANCH_NAME: "release/1" }))).toMatchObject({
    code: 1,
    run: { kind: "baseline" },
  });
  const into = (target) => on({ BRANCH_NAME: "PR-1", CHANGE_ID: "1", CHANGE_TARGET: target });
  expect((await job(undefined, repo.commit("work", {}, release), into("release/1"))).code).toBe(0);
  expect((await job(undefined, release, into("main"))).code).toBe(1);
  const forced = await job("baseline", release, into("main"));
  expect(forced).toMatchObject({ code: 2, stderr: expect.stringContaining("a pull request cannot record") });
});

test("one file holds the latest baseline, which an old commit's job does not replace", async () => {
  const { repo, job } = await anySystem("baseline.json");
  const latest = await job("baseline", repo.commit("main"));
  const withMain = ({ dir }) => git(dir, "fetch", "origin", "main");
  await job("baseline", repo.first, { prepare: withMain });
  const gated = await job("run", repo.commit("work", outputs({ a: "no" })));
  expect(gated).toMatchObject({ code: 1, run: { baseline_id: latest.run.id } });
});

test("against a baseline of a commit that the branch lacks, ci and compare give one verdict and one remedy", async () => {
  const { repo, store, job } = await anySystem("baseline.json");
  const work = repo.commit("work", outputs({ a: "no" }));
  await job("baseline", repo.commit("main"));
  const { code, run, stdout, workspace } = await job("run", work);
  expect([code, run.verdict, run.facts]).toEqual([3, "undecided", { foreign_baseline: true }]);
  const compared = await workspace.noflip("compare", store, ".noflip/ci/run.json");
  expect(compared.code).toBe(3);
  for (const report of [stdout, compared.stdout]) {
    expect(report).toContain("a commit that this change lacks");
    expect(report).not.toContain("noflip accept");
  }
});

test("shards left by another commit give no verdict, and leave no earlier report", async () => {
  const { repo, job } = await anySystem("baselines");
  const { workspace } = await job("run", repo.first, { flags: ["--shard", "1/1"] });
  const stale = { ...collect(workspace, [".noflip/shards/"]), ".noflip/ci/junit.xml": "<testsuites/>" };
  const merging = { flags: ["--merge"], prepare: ({ write }) => write(stale) };
  expect((await job("run", repo.first, merging)).code).toBe(0);
  const next = await job("run", repo.commit("work"), merging);
  expect(next).toMatchObject({ code: 3, stderr: expect.stringContaining("no shard of this commit") });
  expect(next.workspace.has(".noflip/ci/junit.xml")).toBe(false);
});

test.each([
  [[], {}, "give --store and --event"],
  [[], { GITHUB_ACTIONS: "true" }, "use the Action"],
  [["--parallel"], { JENKINS_URL: "https://example.com/" }, "not a parallel job"],
  [["--store", ".noflip/ci/baseline.json", "--event", "run"], {}, "written anew"],
])("ci %j in %j is refused", async (flags, env, words) => {
  expect(await project({}, env).noflip("ci", ...flags)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(words),
  });
});

test("a program under test does not inherit the tokens that are set for noflip", async () => {
  const command = ["sh", "-c", 'echo "ok$NOFLIP_GITLAB_TOKEN$BUILDKITE_API_TOKEN$OTHER"'];
  const graders = { clean: { type: "exact", value: "ok!" } };
  const app = project(
    { "evals/s/suite.yaml": { target: { command }, graders, cases: [{ id: "a" }] } },
    { NOFLIP_GITLAB_TOKEN: `glpat-${PLANTED}`, BUILDKITE_API_TOKEN: `bkua-${PLANTED}`, OTHER: "!" },
  );
  const status = async () => (await app.json("ci", "--store", "store.json", "--event", "run")).cases.a.status;
  expect(await status()).toBe("pass");
  // A placeholder takes no other variable with it.
  app.env.BUILDKITE_API_TOKEN = "!";
  app.write({
    "evals/s/suite.yaml": {
      target: { command: ["sh", "-c", 'echo "ok$OTHER"'] },
      graders,
      cases: [{ id: "a" }],
    },
  });
  expect(await status()).toBe("pass");
});
