// GitHub's adapter for the driver.
import { join, posix } from "node:path";
import * as core from "@actions/core";
import { InputError } from "../../errors.js";
import type { Comparison } from "../../gate/comparison.js";
import type { Run } from "../../record/run.js";
import { readRun } from "../../record/run-file.js";
import { inert } from "../../report/inert.js";
import { once } from "../../values.js";
import type { Build } from "../build.js";
import { drive } from "../driver.js";
import { inFolder, writeToStore } from "../folder-store.js";
import { hasFile } from "../lineage.js";
import { noneOn, ServiceError } from "../service.js";
import { type Artifact, artifactsOfRun, BASELINE_FILE, downloadRuns, NAMES, RUN_FILE } from "./artifacts.js";
import { inArtifacts } from "./baselines.js";
import { addressOf, wasRed } from "./posts.js";
import { howToRecord, prefixOf, publish, startReport } from "./publish.js";
import type { Step } from "./step.js";
import type { GitHubSubject } from "./subject.js";
import { hasArtifacts, startUploader, upload, uploadWithBaseline } from "./upload.js";

/** Reaches a verdict on the subject, publishes it, and gives the exit code. */
export function gate(step: Step, subject: GitHubSubject): Promise<number> {
  const { shard, merge, commit, baselineFolder } = step.inputs;
  if (hasArtifacts(step)) startUploader();
  else if (shard || merge || commit || !baselineFolder) {
    throw new InputError(
      "GitHub Enterprise Server lacks the artifact service that noflip uses",
      "Set `baseline-folder` to a folder that every runner shares. For shards, use the CLI's --shard and `noflip merge`.",
    );
  }
  return drive(buildOf(step, subject), step.inputs);
}

function buildOf(step: Step, subject: GitHubSubject): Build {
  const { host, api, repo, job, inputs } = step;
  const { kind, commit, base = commit, branch } = subject;
  const out = join(step.scratch, kind === "baseline" && !inputs.shard ? BASELINE_FILE : RUN_FILE);
  // Asked now, since it is only a courtesy and its answer can arrive while the cases run.
  const red = addressOf(step) && wasRed(step, commit).catch(() => false);
  const first = [...new Set(kind === "baseline" ? [commit, base] : [base])];
  const history = once(async () => {
    // A forced push may have taken the commit before it away.
    const reply = await api.repos.listCommits({ ...repo, sha: base, per_page: 100 }).catch(noneOn(404, 422));
    return reply?.data.map(({ sha }) => sha) ?? [base];
  });
  return {
    host,
    subject,
    out,
    history,
    howToRecord: howToRecord(step, branch),
    async *baselines() {
      if (inputs.baselineFolder) {
        const commits = [...new Set([...first, ...(await history())])];
        return yield* inFolder(host, folderOf(step), { commits, shallow: false });
      }
      // A release branch, or one that other pull requests are stacked on, also descends from the default branch.
      const branches = [branch, job.payload.repository?.default_branch ?? branch];
      const place = { key: inputs.key, workflow: step.baselineWorkflow, first, history, branches };
      yield* inArtifacts({ ...step, ...place, runId: job.runId, skipOwnRun: !!inputs.shard });
    },
    hasFile: async (at, file) => (await hasFile(host, at, file)) ?? askForFile(step, at, file),
    shards: () => shardsOf(step),
    keep: (comparison) => keep(step, out, comparison),
    reviewed:
      job.secretless && kind === "run"
        ? async () => (await import("./forks.js")).takeReviewed(step, commit, out)
        : undefined,
    publish: async (result) => publish(step, result, { commit, out, red: !!(await red) }),
  };
}

function folderOf({ inputs }: Step): string {
  return `${inputs.baselineFolder}/${inputs.key}`;
}

async function askForFile(step: Step, ref: string, file: string): Promise<boolean | undefined> {
  try {
    await step.api.repos.getContent({ ...step.repo, path: posix.join(await prefixOf(step), file), ref });
    return true;
  } catch (error) {
    const absent = error instanceof ServiceError && error.status === 404 && !/no commit/i.test(error.message);
    return absent ? false : undefined;
  }
}

/** Re-running the failed jobs replaces some shards, and leaves the others. One that is unreadable leaves a gap. */
async function shardsOf(step: Step): Promise<Run[]> {
  const latest = new Map<string, Artifact>();
  for (const artifact of await artifactsOfRun(step, step.job.runId)) {
    const [, key, shard = ""] = /^(.*)-shard-(\d+-of-\d+)-attempt-\d+$/.exec(artifact.name) ?? [];
    if (key === step.inputs.key && !latest.has(shard)) latest.set(shard, artifact);
  }
  const all = [...latest.values()].map((artifact) =>
    downloadRuns(step, artifact).catch((error: unknown) => {
      if (!(error instanceof InputError || error instanceof ServiceError)) throw error;
      core.warning(inert(`A shard cannot be read: ${error.message}`));
      return undefined;
    }),
  );
  return (await Promise.all(all)).flatMap((runs) => runs?.run ?? []);
}

async function keep(step: Step, out: string, comparison: Comparison): Promise<void> {
  const { head, base } = comparison;
  const { job, inputs, host } = step;
  const { key, shard, commit } = inputs;
  if (!shard && !commit && head.kind === "run") return;
  const storing = core.group("Storing the run", async () => {
    if (shard) return upload(step, NAMES.shard(key, shard, job.attempt), [out]);
    if (commit) return uploadWithBaseline(step, NAMES.reviewed(key, commit), out, base);
    if (inputs.baselineFolder) return writeToStore(host, folderOf(step), await readRun(host.cwd, out));
    return upload(step, NAMES.baseline(key, job.sha), [out]);
  });
  if (!shard) void startReport(comparison);
  await storing;
}
