import * as core from "@actions/core";
import { GitHubError } from "../../ci/github/api.js";
import { type Artifact, artifactsOfRun, downloadRuns } from "../../ci/github/artifacts.js";
import { shardNamed } from "../../ci/github/names.js";
import type { Step } from "../../ci/github/step.js";
import { describeBaseline } from "../../ci/github/wording.js";
import { InputError } from "../../errors.js";
import type { Run } from "../../record/run.js";
import { inert } from "../../report/inert.js";
import { merge } from "../merge.js";
import type { Outcome } from "./gate.js";
import type { Subject } from "./subject.js";

/** Joins the shards that this workflow run uploaded. One that is missing or unreadable leaves a gap. */
export async function mergeShards(
  step: Step,
  { kind, commit, base }: Subject,
  out: string,
): Promise<Outcome> {
  const runs = await Promise.all((await latestShards(step)).map((artifact) => readShard(step, artifact)));
  const [first, ...others] = runs.flatMap((run) => (run?.kind === kind && run.commit === commit ? run : []));
  if (!first) {
    throw new GitHubError(
      "this workflow run has no shard to merge. See the shards' logs, and give this step the same `name`, `paths` and `working-directory` as them.",
    );
  }
  const comparison = merge([first, ...others], out, step.host);
  return {
    comparison,
    notices: kind === "run" && comparison.base ? [describeBaseline(comparison.base, base)] : [],
  };
}

/** Re-running the failed jobs replaces some shards, and leaves the others as they were. */
async function latestShards(step: Step): Promise<Artifact[]> {
  const latest = new Map<string, Artifact>();
  for (const artifact of await artifactsOfRun(step, step.job.runId)) {
    const shard = shardNamed(step.inputs.key, artifact.name);
    if (shard && !latest.has(shard)) latest.set(shard, artifact);
  }
  return [...latest.values()];
}

async function readShard(step: Step, artifact: Artifact): Promise<Run | undefined> {
  try {
    return (await downloadRuns(step, artifact))?.run;
  } catch (error) {
    if (!(error instanceof InputError || error instanceof GitHubError)) throw error;
    core.warning(inert(`A shard cannot be read: ${error.message}`));
    return undefined;
  }
}
