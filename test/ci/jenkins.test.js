import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git } from "./git.js";
import { collect, outputs, repository, runCommands } from "./repository.js";

const JENKINS = { JENKINS_URL: "https://example.com/", BUILD_URL: "https://example.com/job/shop/job/x/1/" };
const MAIN = { ...JENKINS, BRANCH_NAME: "main" };
const PULL_REQUEST = {
  ...JENKINS,
  BRANCH_NAME: "PR-5",
  CHANGE_ID: "5",
  CHANGE_TARGET: "main",
  CHANGE_BRANCH: "work",
};

/** Builds do what the Jenkinsfile from `init` says: copy main's last archive, run its commands, and archive. */
async function multibranch(...flags) {
  const repo = await repository(["--ci", "jenkins", ...flags]);
  const file = repo.read("Jenkinsfile");
  const commands = file.match(/(?<=')npx [^']+/g);
  const archived = /archiveArtifacts\(artifacts: '([^']+)/.exec(file)[1].split(", ");
  const copied = /filter: '([^']+)\*'/.exec(file)[1];
  const self = { repo, archive: {} };
  let agents = 0;
  const agent = (commit, env) => {
    const workspace = repo.checkout(commit, env);
    if (env.CHANGE_ID) {
      git(workspace.dir, "fetch", "origin", "main");
      git(workspace.dir, "merge", "--no-ff", "--message", `Merged on agent ${++agents}`, "origin/main");
    }
    // A step has no credentials for the origin.
    git(workspace.dir, "remote", "set-url", "origin", workspace.path("unreachable"));
    return workspace.write(
      Object.fromEntries(Object.entries(self.archive).filter(([path]) => path.startsWith(copied))),
    );
  };
  self.build = async (commit, env) => {
    const stashed = {};
    for (const SHARD of commands.length > 1 ? ["1", "2"] : []) {
      const workspace = agent(commit, { ...env, SHARD });
      await runCommands(workspace, [commands[0]]);
      Object.assign(stashed, collect(workspace, [".noflip/shards/*"]));
    }
    const workspace = agent(commit, env).write(stashed);
    const result = await runCommands(workspace, [commands.at(-1)]);
    if (env === MAIN) self.archive = collect(workspace, archived);
    return { ...result, workspace, run: workspace.readJson(".noflip/ci/run.json") };
  };
  return self;
}

test("the archived baselines gate a pull request, red ones too, and a branch by its own base", async () => {
  const { repo, build } = await multibranch();
  const adopted = await build(repo.first, MAIN);
  expect(adopted).toMatchObject({ code: 0, run: { kind: "baseline" } });
  const work = repo.commit("work", { "notes.md": "text" });
  const broken = await build(repo.commit("main", outputs({ a: "no" })), MAIN);
  expect(broken.code).toBe(1);

  const merged = await build(work, PULL_REQUEST);
  expect(merged).toMatchObject({ code: 0, run: { baseline_id: broken.run.id, commit: work } });
  const branch = await build(repo.commit("work", outputs({ a: "no" })), { ...JENKINS, BRANCH_NAME: "work" });
  expect(branch).toMatchObject({ code: 1, run: { kind: "run", baseline_id: adopted.run.id } });
  expect(branch.workspace.read(".noflip/ci/report.md")).toContain("/job/x/1/artifact/.noflip/ci/report.html");
});

test("the archive keeps the 20 latest baselines", async () => {
  const jenkins = await multibranch();
  const { repo, build } = jenkins;
  const { run } = await build(repo.first, MAIN);
  const commits = Array.from({ length: 21 }, () => repo.commit("main"));
  for (const commit of commits.slice(0, -1))
    jenkins.archive[`.noflip/baselines/${commit}.json`] = JSON.stringify({ ...run, commit });
  await build(commits.at(-1), MAIN);
  expect(
    Object.keys(jenkins.archive)
      .flatMap((path) => /\w{40}/.exec(path) ?? [])
      .sort(),
  ).toEqual(commits.slice(1).sort());
});

test("shards on agents that each merged the pull request for themselves still join", async () => {
  const { repo, build } = await multibranch("--shards", "2");
  const work = repo.commit("work", outputs({ b: "no" }));
  const adopted = await build(repo.commit("main", { "notes.md": "text" }), MAIN);
  expect(adopted.code).toBe(0);
  const gated = await build(work, PULL_REQUEST);
  expect(gated).toMatchObject({
    code: 1,
    run: { baseline_id: adopted.run.id, suites: [{ cases: { length: 4 } }] },
  });
  expect(gated.run.gaps).toBeUndefined();
});

test.skipIf(spawnSync("xmllint", ["--version"]).error)(
  "the JUnit report is valid, whatever an answer holds",
  async () => {
    const { repo, build } = await multibranch();
    await build(repo.first, MAIN);
    const odd = outputs({ a: ']]> <b> & "c" \u0000\u001b[31m \ud800 \uffff' });
    const { workspace } = await build(repo.commit("work", odd), PULL_REQUEST);
    const xmllint = (...args) =>
      spawnSync("xmllint", [...args, workspace.path(".noflip/ci/junit.xml")], { encoding: "utf8" });
    const checked = xmllint("--noout", "--schema", join(import.meta.dirname, "junit.xsd"));
    expect(checked.stderr).toMatch(/validates\n$/);
    // GitLab shows the element's text, and drops cases that share a name.
    expect(xmllint("--xpath", "string(//testcase[@name='a']/failure)").stdout).toContain("<b>");
    expect(
      xmllint("--xpath", "count(//testcase[not(@name = preceding::testcase/@name)])").stdout.trim(),
    ).toBe("4");
  },
);
