// A repository on the GitHub stand-in, and the built Action run in it as the runner runs it. Needs no vitest.
import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { parse } from "yaml";
import { FORK, REPOSITORY, startGitHub } from "../stand-ins/github.js";

const ROOT = resolve(import.meta.dirname, "../..");
const METADATA = parse(readFileSync(join(ROOT, "action.yml"), "utf8"));
const MAIN = resolve(ROOT, process.env.NOFLIP_DIST ?? "dist", basename(METADATA.runs.main));

/** Those of the documented workflow. */
export const PERMISSIONS = { contents: "read", actions: "read", checks: "write", "pull-requests": "write" };

const GIT_ENV = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_SYSTEM: "/dev/null",
  GIT_AUTHOR_NAME: "test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "test",
  GIT_COMMITTER_EMAIL: "test@example.com",
};

const gitIn =
  (cwd) =>
  (...args) =>
    execFileSync("git", args, { cwd, env: GIT_ENV, encoding: "utf8", stdio: "pipe" }).trim();

/**
 * `files` (name: text) are the first commit on main. `secrets` is the step's env, which forks and Dependabot do
 * not get; `env` is given to every job. The other options go to the stand-in.
 */
export async function createRepository(files, { secrets = {}, env = {}, ...standIn } = {}) {
  const root = mkdtempSync(join(tmpdir(), "noflip-github-"));
  const origin = join(root, "origin");
  mkdirSync(origin);
  const git = gitIn(origin);
  git("init", "-q", "-b", "main");
  git("config", "uploadpack.allowAnySHA1InWant", "true");
  const github = await startGitHub({ git, ...standIn });
  const repository = new Repository({ root, origin, git, github, secrets, env });
  repository.commit(files);
  return repository;
}

class Repository {
  /** Where each branch stood after its last push. */
  pushed = {};

  constructor(fields) {
    Object.assign(this, fields);
  }

  async close() {
    await this.github.close();
    rmSync(this.root, { recursive: true, force: true });
  }

  tip(branch = "main") {
    return this.git("rev-parse", branch);
  }

  /** Commits on a branch, which starts from `from` if it is new. A file that is `null` is deleted. */
  commit(files, branch = "main", from = "main") {
    if (this.git("branch", "--list", branch)) this.git("checkout", "-q", branch);
    else if (branch !== "main") this.git("checkout", "-q", "-b", branch, from);
    for (const [name, content] of Object.entries(files)) {
      const path = join(this.origin, name);
      mkdirSync(dirname(path), { recursive: true });
      if (content === null) rmSync(path);
      else writeFileSync(path, content);
    }
    this.git("add", "-A");
    this.git("commit", "-q", "--allow-empty", "-m", `Commit ${this.github.nextId()}`);
    return this.tip("HEAD");
  }

  /** Opens a pull request with these changes. `ref` is the name of its branch, as a fork may choose it. */
  open(files, { base = "main", fork = false, actor = "developer", ref } = {}) {
    const number = this.github.pulls.length + 1;
    const branch = `change-${number}`;
    const pull = {
      number,
      branch,
      actor,
      state: "open",
      base: { ref: base, sha: this.tip(base), repo: REPOSITORY },
      head: { ref: ref ?? branch, sha: this.commit(files, branch, base), repo: fork ? FORK : REPOSITORY },
    };
    this.github.pulls.push(pull);
    return pull;
  }

  /** Pushes to a pull request. Its `base.sha` stays behind, as GitHub's can. */
  update(pull, files) {
    pull.head.sha = this.commit(files, pull.branch);
    return pull;
  }

  testMerge(pull, onto = pull.base.ref) {
    this.git("checkout", "-q", "--detach", onto);
    this.git("merge", "-q", "--no-ff", "-m", `Merge ${pull.number} (${this.github.nextId()})`, pull.head.sha);
    return this.tip("HEAD");
  }

  merge(pull, sha = this.testMerge(pull)) {
    this.git("checkout", "-q", "-B", pull.base.ref, sha);
    pull.state = "closed";
  }

  /** Starts a workflow run for an event on a branch: push, schedule, workflow_dispatch or workflow_run. */
  onBranch(event, { branch = "main", sha = this.tip(branch), workflow = "noflip.yml", payload } = {}) {
    const run = this.github.addRun({
      event,
      head_sha: sha,
      head_branch: branch,
      path: `.github/workflows/${workflow}`,
    });
    const pushed = event === "push" && { before: this.pushed[branch] ?? "0".repeat(40) };
    if (pushed) this.pushed[branch] = sha;
    return { run, sha, ref: `refs/heads/${branch}`, payload: { ...pushed, ...payload } };
  }

  onPullRequest(pull, { event = "pull_request", workflow = "noflip.yml" } = {}) {
    const { head, number, actor } = pull;
    const run = this.github.addRun({
      event,
      path: `.github/workflows/${workflow}`,
      head_sha: head.sha,
      head_branch: head.ref,
      head_repository: head.repo,
      actor: { login: actor },
      pull_requests: head.repo === FORK ? [] : [{ number }],
    });
    const restricted = head.repo === FORK || actor === "dependabot[bot]";
    const payload = { number, pull_request: structuredClone(pull) };
    return { run, sha: this.testMerge(pull), ref: `refs/pull/${number}/merge`, payload, restricted };
  }

  /** `onto` is the base branch's tip, or the entry ahead in the queue. */
  onMergeGroup(pull, onto = this.tip(pull.base.ref)) {
    const sha = this.testMerge(pull, onto);
    const branch = `gh-readonly-queue/${pull.base.ref}/pr-${pull.number}-${onto}`;
    const merge_group = {
      head_sha: sha,
      head_ref: `refs/heads/${branch}`,
      base_sha: onto,
      base_ref: `refs/heads/${pull.base.ref}`,
    };
    return this.onBranch("merge_group", {
      branch,
      sha,
      payload: { action: "checks_requested", merge_group },
    });
  }

  /** The next attempt of a run, on the same commit and payload. */
  again(event) {
    const { run } = event;
    run.conclusions.push(run.conclusion);
    Object.assign(run, { run_attempt: run.run_attempt + 1, status: "in_progress", conclusion: null });
    return event;
  }

  push(options) {
    return this.run(this.onBranch("push", options), options);
  }

  pullRequest(pull, options) {
    return this.run(this.onPullRequest(pull, options), options);
  }

  /** A fresh checkout of depth 1, and the variables that the runner sets: { main, cwd, env }. */
  prepare(
    event,
    { inputs = {}, permissions = PERMISSIONS, env, login, checkout = event.sha, main = MAIN } = {},
  ) {
    const { run, restricted } = event;
    const home = mkdtempSync(join(this.root, "job-"));
    const [cwd, temp] = ["workspace", "temp"].map((name) => join(home, name));
    for (const folder of [cwd, temp]) mkdirSync(folder);
    if (checkout) {
      const git = gitIn(cwd);
      git("init", "-q");
      git("remote", "add", "origin", `file://${this.origin}`);
      git("fetch", "-q", "--depth=1", "origin", checkout);
      git("checkout", "-q", "--detach", checkout);
    }
    const file = (name, content = "") => {
      writeFileSync(join(temp, name), content);
      return join(temp, name);
    };
    const readOnly = Object.fromEntries(Object.keys(permissions).map((scope) => [scope, "read"]));
    const tokens = this.github.addJob(run, restricted ? readOnly : permissions, login);
    const secrets = Object.entries(this.secrets).map(([name, value]) => [name, restricted ? "" : value]);
    return {
      main,
      cwd,
      env: {
        PATH: process.env.PATH,
        HOME: home,
        CI: "true",
        GITHUB_ACTIONS: "true",
        GITHUB_ACTOR: run.actor.login,
        GITHUB_API_URL: this.github.url,
        GITHUB_SERVER_URL: "https://github.localhost",
        GITHUB_REPOSITORY: REPOSITORY.full_name,
        GITHUB_EVENT_NAME: run.event,
        GITHUB_EVENT_PATH: file("event.json", JSON.stringify({ repository: REPOSITORY, ...event.payload })),
        GITHUB_SHA: event.sha,
        GITHUB_REF: event.ref,
        GITHUB_RUN_ID: String(run.id),
        GITHUB_RUN_ATTEMPT: String(run.run_attempt),
        GITHUB_WORKFLOW_REF: `${REPOSITORY.full_name}/${run.path}@${event.ref}`,
        GITHUB_WORKSPACE: cwd,
        GITHUB_OUTPUT: file("output"),
        GITHUB_STEP_SUMMARY: file("summary"),
        RUNNER_TEMP: temp,
        ACTIONS_RESULTS_URL: `${this.github.url}/`,
        ACTIONS_RUNTIME_TOKEN: tokens.runtime,
        ...inputVariables(inputs, tokens.api),
        ...Object.fromEntries(secrets),
        ...this.env,
        ...env,
      },
    };
  }

  /** Runs the Action as one job of the event's run. `onCheckout` gets its workspace, and `onStart` its process. */
  async run(event, options = {}) {
    const { main, cwd, env } = this.prepare(event, options);
    options.onCheckout?.(cwd);
    const { github } = this;
    const job = github.jobs.get(env.ACTIONS_RUNTIME_TOKEN);
    const checksBefore = github.checks.length;
    const started = performance.now();
    const child = spawn(process.execPath, [main], { cwd, env });
    options.onStart?.(child);
    let log = "";
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding("utf8").on("data", (text) => (log += text));
    const code = await new Promise((closed) => child.on("close", closed));
    const failed = code !== 0 || event.run.conclusion === "failure";
    Object.assign(event.run, { status: "completed", conclusion: failed ? "failure" : "success" });
    const outputs = readFileSync(env.GITHUB_OUTPUT, "utf8").matchAll(/^(.+?)<<(.+)\n([^]*?)\n\2$/gm);
    return {
      code,
      event,
      cwd,
      ms: performance.now() - started,
      // The runner shows no such line.
      log: log.replace(/^::add-mask::.*\n/gm, ""),
      outputs: Object.fromEntries([...outputs].map(([, name, , value]) => [name, value])),
      summary: readFileSync(env.GITHUB_STEP_SUMMARY, "utf8"),
      requests: github.requests.filter((request) => request.job === job),
      check: github.checks.slice(checksBefore).at(-1),
      comment: github.comments.findLast(({ issue }) => issue === event.payload?.number)?.body,
    };
  }
}

/** The runner sets every declared input, to its default or to nothing. */
function inputVariables(inputs, token) {
  const unknown = Object.keys(inputs).find((name) => !(name in METADATA.inputs));
  if (unknown) throw new Error(`action.yml has no input ${unknown}`);
  return Object.fromEntries(
    Object.entries(METADATA.inputs).map(([name, { default: fallback = "" }]) => [
      `INPUT_${name.toUpperCase()}`,
      String(inputs[name] ?? (name === "github-token" ? token : fallback)),
    ]),
  );
}
