import { existsSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { short } from "../../ci/github/commits.js";
import type { Step } from "../../ci/github/step.js";
import { InputError } from "../../errors.js";
import { passed } from "../../gate/history.js";
import type { Host } from "../../host.js";
import type { Run, SuiteRun } from "../../record/run.js";
import { inert } from "../../report/inert.js";
import { createProgress } from "../../report/progress.js";
import { git } from "../../runner/revision.js";
import { Runtime } from "../../runtime/runtime.js";
import { loadSuites } from "../../suite/load.js";
import { evaluate } from "../evaluate.js";

/** A baseline made from a commit's files, going on from `previous`; `undefined` where none can be made. */
export async function rebuildBaseline(step: Step, commit: string, previous?: Run): Promise<Run | undefined> {
  const { host, inputs } = step;
  const [root, prefix = ""] = await Promise.all([
    git(host, "rev-parse", "--show-toplevel"),
    git(host, "rev-parse", "--show-prefix"),
  ]);
  // Inside the checkout, so that Node finds the packages that the job has installed.
  const tree = join(root ?? "", ".noflip", "base");
  const giveUp = (why: string): undefined =>
    void host.stdout.write(inert(`No baseline can be rebuilt from ${short(commit)}: ${why}\n`));
  if (!root || !(await checkOut(step, commit, tree))) return giveUp("git cannot fetch that commit.");
  try {
    const there = { ...host, cwd: resolve(tree, prefix) };
    const paths = await runnableSuites(there, inputs.paths);
    if (paths.length === 0) return giveUp("it has no suite that runs from its own files.");
    host.stdout.write(`Rebuilding the baseline from the files of ${short(commit)}.\n`);
    const out = join(step.scratch, "rebuilt.json");
    const { head } = await evaluate(
      { kind: "baseline", paths, commit, out, baseline: previous, limits: inputs.limits },
      there,
    );
    const anyPassed = head.suites.some(({ cases }) => cases.some(({ trials }) => trials.some(passed)));
    if (!anyPassed) return giveUp("no case passes there.");
    const others = previous?.suites.filter(
      ({ file, target }) => !paths.includes(file) && target.kind === "http",
    );
    return {
      ...head,
      suites: [...head.suites.map((suite) => believable(suite, previous)), ...(others ?? [])],
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return giveUp(error.message);
  } finally {
    rmSync(tree, { recursive: true, force: true });
    await git(host, "worktree", "prune");
  }
}

async function checkOut({ host, job, inputs }: Step, commit: string, tree: string): Promise<boolean> {
  if ((await git(host, "cat-file", "-e", `${commit}^{commit}`)) === undefined) {
    // The checkout may have kept no credentials. The empty value drops any that it did keep.
    const header = `http.${job.server}/.extraheader`;
    const basic = Buffer.from(`x-access-token:${inputs.token}`).toString("base64");
    const env = {
      ...host.env,
      GIT_TERMINAL_PROMPT: "0",
      GIT_CONFIG_COUNT: "2",
      GIT_CONFIG_KEY_0: header,
      GIT_CONFIG_VALUE_0: "",
      GIT_CONFIG_KEY_1: header,
      GIT_CONFIG_VALUE_1: `Authorization: Basic ${basic}`,
    };
    await git(
      { ...host, env },
      "fetch",
      "--depth=1",
      "--no-tags",
      "--no-recurse-submodules",
      "origin",
      commit,
    );
  }
  rmSync(tree, { recursive: true, force: true });
  return (await git(host, "worktree", "add", "--force", "--detach", tree, commit)) !== undefined;
}

/** An `http` target is whatever is listening now, which is not the base commit. */
async function runnableSuites(host: Host, paths: string[]): Promise<string[]> {
  const present = (paths.length > 0 ? paths : ["evals"]).filter((path) =>
    existsSync(resolve(host.cwd, path)),
  );
  if (present.length === 0) return [];
  const runtime = new Runtime(host, createProgress(host));
  const suites = await loadSuites(runtime, present).finally(() => runtime.close());
  return suites.filter(({ record }) => record.target.kind !== "http").map(({ record }) => record.file);
}

/**
 * A program may fail in the base's files only because nothing was built there, or because it imports the pull
 * request's code. So its failures excuse nothing: such a case keeps the history that it had, or has none.
 */
function believable(suite: SuiteRun, previous: Run | undefined): SuiteRun {
  if (isSelfContained(suite)) return suite;
  const earlier = previous?.suites.find(({ name }) => name === suite.name)?.cases;
  const known = new Map(earlier?.map((record) => [record.id, record]));
  const cases = suite.cases.map((record) =>
    record.trials.some(passed)
      ? record
      : (known.get(record.id) ?? { ...record, trials: [], past: undefined, broken: undefined }),
  );
  return { ...suite, cases };
}

/** A model at an address of the suite's own may be a server that the job built from the pull request. */
function isSelfContained({ target, graders, cases }: SuiteRun): boolean {
  const all = [graders, ...cases.map(({ extra_graders = {} }) => extra_graders)].flatMap((each) =>
    Object.values(each),
  );
  const plain = target.kind === "recorded" || (target.kind === "model" && !target.settings?.base_url);
  return plain && !all.some(({ type }) => type === "script");
}
