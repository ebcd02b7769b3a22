import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { API_TOKEN, startBuildkite } from "../stand-ins/buildkite.js";
import { collect, outputs, repository, runCommands } from "./repository.js";

const PULL_REQUEST = {
  BUILDKITE_PULL_REQUEST: "5",
  BUILDKITE_PULL_REQUEST_BASE_BRANCH: "main",
  BUILDKITE_PULL_REQUEST_REPO: "https://example.com/acme/shop.git",
};

/** Builds run the steps of the pipeline.yml that `init` wrote, and give the last one's result. */
async function pipeline(...flags) {
  const [repo, server] = await Promise.all([repository(["--ci", "buildkite", ...flags]), startBuildkite()]);
  onTestFinished(() => server.close());
  async function build(branch, commit, given = {}) {
    const id = `build-${server.builds.length}`;
    const pull_request = given.BUILDKITE_PULL_REQUEST && { id: given.BUILDKITE_PULL_REQUEST };
    const record = { id, commit, branch, pull_request, state: "running", files: {}, annotations: {} };
    server.builds.push(record);
    const env = {
      ...server.env,
      BUILDKITE: "true",
      BUILDKITE_API_TOKEN: API_TOKEN,
      BUILDKITE_ORGANIZATION_SLUG: "acme",
      BUILDKITE_PIPELINE_SLUG: "shop",
      BUILDKITE_PIPELINE_DEFAULT_BRANCH: "main",
      BUILDKITE_REPO: "git@example.com:acme/shop.git",
      BUILDKITE_BUILD_ID: id,
      BUILDKITE_BUILD_URL: `https://example.com/acme/shop/builds/${id}`,
      BUILDKITE_BRANCH: branch,
      BUILDKITE_COMMIT: commit,
      BUILDKITE_PULL_REQUEST: "false",
      BUILDKITE_PULL_REQUEST_BASE_BRANCH: "",
      ...given,
    };
    let last;
    for (const { key, commands, parallelism, artifact_paths } of parse(repo.read(".buildkite/pipeline.yml"))
      .steps) {
      for (let job = 0; job < (parallelism ?? 1); job++) {
        const place = parallelism && {
          BUILDKITE_PARALLEL_JOB: job,
          BUILDKITE_PARALLEL_JOB_COUNT: parallelism,
        };
        const workspace = repo.checkout(commit, { ...env, ...place, BUILDKITE_STEP_KEY: key });
        last = await runCommands(workspace, commands);
        Object.assign(record.files, collect(workspace, [artifact_paths]));
      }
    }
    record.state = last.code === 0 ? "passed" : "failed";
    const run = JSON.parse(record.files[".noflip/ci/run.json"] ?? "null");
    return { ...last, env, record, run, annotations: Object.values(record.annotations) };
  }
  return { repo, server, build };
}

test("a pull request is gated against its base, even one whose build was red, and is annotated", async () => {
  const { repo, build } = await pipeline();
  const adopted = await build("main", repo.first, { BUILDKITE_COMMIT: "HEAD" });
  expect(adopted).toMatchObject({ code: 0, run: { kind: "baseline", commit: repo.first } });

  const broken = await build("main", repo.commit("main", outputs({ a: "no" })));
  expect(broken).toMatchObject({ code: 1, annotations: [{ style: "error" }] });
  const innocent = await build("work", repo.commit("work"), PULL_REQUEST);
  expect(innocent).toMatchObject({
    code: 0,
    run: { baseline_id: broken.run.id },
    annotations: [{ style: "success" }],
  });

  // A branch is built before its pull request exists, and that build is then the pull request's status.
  const guilty = await build("other", repo.commit("other", outputs({ a: "no", b: "no" })));
  expect(guilty).toMatchObject({ code: 1, run: { kind: "run" }, annotations: [{ style: "error" }] });
  expect(guilty.annotations[0].body).toContain("artifact://.noflip/ci/report.html");
});

test("a fork's branch called main neither records nor supplies a baseline", async () => {
  const { repo, server, build } = await pipeline();
  const adopted = await build("main", repo.first);
  const fork = { ...PULL_REQUEST, BUILDKITE_PULL_REQUEST_REPO: "https://example.com/other/shop.git" };
  const forked = await build("main", repo.first, fork);
  expect(forked.run).toMatchObject({ kind: "run", keyless: true });
  forked.record.files[".noflip/ci/baseline.json"] = JSON.stringify({ ...adopted.run, id: "planted" });
  for (let at = 0; at < 120; at++)
    server.builds.push({ id: `later-${at}`, branch: "main", commit: "f".repeat(40) });
  const gated = await build("work", repo.commit("work"), PULL_REQUEST);
  expect(gated.run.baseline_id).toBe(adopted.run.id);
  expect(gated.run.keyless).toBeUndefined();
});

test("a failed annotation leaves the verdict; a baseline that cannot be fetched is never started afresh", async () => {
  const { repo, server, build } = await pipeline();
  server.fault = (what) => what === "annotate" && 500;
  expect(await build("main", repo.first)).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("not posted"),
  });

  const broken = repo.commit("main", outputs({ a: "no" }));
  server.fault = (what) => what === "artifact" && 500;
  expect(await build("main", broken)).toMatchObject({
    code: 3,
    run: null,
    annotations: [{ style: "warning" }],
  });
  server.fault = undefined;
  for (const token of ["", "bkua-planted-secret-old"]) {
    const refused = await build("main", broken, { BUILDKITE_API_TOKEN: token });
    expect(refused).toMatchObject({ code: 2, run: null, stderr: expect.stringContaining("read_builds") });
  }
});

test("with --json, the agent's error has no token in it, and no command for a runner", async () => {
  const { repo, server, build } = await pipeline();
  const { env } = await build("main", repo.first);
  server.fault = (what) => what === "artifact" && 500;
  server.faultMessage = `${API_TOKEN} ##[error]`;
  const { code, stdout } = await repo.checkout(repo.first, env).noflip("ci", "--json");
  expect([code, JSON.parse(stdout).error]).toEqual([3, expect.stringContaining("##[error]")]);
  expect(stdout).not.toContain(API_TOKEN);
  expect(stdout).not.toContain("##[");
});

test("parallel jobs, counted from 0, and their merge give one verdict and annotation", async () => {
  const { repo, build } = await pipeline("--shards", "2");
  const adopted = await build("main", repo.first);
  expect(adopted).toMatchObject({ code: 0, run: { suites: [{ cases: { length: 4 } }] } });
  const queued = await build("gh-readonly-queue/main/pr-5", repo.commit("work", outputs({ d: "no" })), {
    BUILDKITE_MERGE_QUEUE_BASE_BRANCH: "main",
    BUILDKITE_MERGE_QUEUE_BASE_COMMIT: repo.first,
  });
  expect(queued).toMatchObject({
    code: 1,
    run: { baseline_id: adopted.run.id },
    annotations: [{ style: "error" }],
  });
});
