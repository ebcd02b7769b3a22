import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../errors.js";
import { patienceMs } from "../../exec/patience.js";
import type { Run } from "../../record/run.js";
import type { Candidate } from "../build.js";
import { short } from "../lineage.js";
import { log, noneOn } from "../service.js";
import type { Repository } from "./api.js";
import { type Artifact, downloadRuns, NAMES, ownArtifacts } from "./artifacts.js";
import { BASELINE_EVENTS, isOwnRun, type WorkflowRun, workflowFile } from "./runs.js";

export interface BaselineSearch extends Repository {
  key: string;
  /** The file name of the workflow that records baselines. */
  workflow: string;
  /** The commits that are asked about by name, before any list is believed: lists can be stale or cut short. */
  first: string[];
  history(): Promise<string[]>;
  branches: string[];
  /** The run that asks. It waits only for earlier ones, so that two never wait for each other. */
  runId?: number;
  /** A shard that runs again must start from the same baseline as those that do not. */
  skipOwnRun?: boolean;
}

/** The nearest commits are asked about whatever the lists of runs say. */
const ASKED = { always: 3, most: 12 };

/** The baselines of the commits that are named first, and then those of their nearest ancestors. */
export async function* inArtifacts(search: BaselineSearch): AsyncGenerator<Candidate> {
  const { first, runId = 0 } = search;
  for (const commit of first) yield* ofCommit(search, commit);
  const [commits, runs] = await Promise.all([search.history(), recentRuns(search)]);
  const likely = commits
    .filter((commit, behind) => behind <= ASKED.always || runs.some(({ head_sha }) => head_sha === commit))
    .slice(0, ASKED.most);
  let waited = false;
  for (const commit of likely) {
    if (!first.includes(commit)) yield* ofCommit(search, commit);
    const pending = runs.find(
      ({ id, status, head_sha }) => head_sha === commit && status !== "completed" && id < runId,
    );
    if (!pending || waited) continue;
    waited = true;
    log(search.host, `Waiting for run ${pending.id}, which is recording the baseline of ${short(commit)}.`);
    for (const share of [0.1, 0.2, 0.3, 0.4]) {
      await sleep(share * patienceMs(search.host), undefined, { signal: search.host.signal });
      yield* ofCommit(search, commit);
    }
  }
}

async function recentRuns(search: BaselineSearch): Promise<WorkflowRun[]> {
  const { api, repo, workflow, branches } = search;
  const replies = await Promise.all(
    [...new Set(branches)].map((branch) =>
      api.actions
        .listWorkflowRuns({ ...repo, workflow_id: workflow, branch, per_page: 100 })
        .catch(noneOn(404)),
    ),
  );
  return replies.flatMap((reply) => reply?.data.workflow_runs ?? []).filter((run) => trusts(search, run));
}

async function* ofCommit(search: BaselineSearch, commit: string): AsyncGenerator<Candidate> {
  for await (const { artifact, run } of ownArtifacts(search, NAMES.baseline(search.key, commit))) {
    const skipped = search.skipOwnRun && run.id === search.runId;
    if (run.head_sha === commit && trusts(search, run) && !skipped)
      yield { commit, read: () => read(search, artifact, commit) };
  }
}

/** A run that went red is trusted like any other: its baseline is what marks the break. */
function trusts({ workflow }: BaselineSearch, run: WorkflowRun): boolean {
  return workflowFile(run.path) === workflow && isOwnRun(run) && BASELINE_EVENTS.includes(run.event);
}

async function read(repository: Repository, artifact: Artifact, commit: string): Promise<Run | undefined> {
  const runs = await downloadRuns(repository, artifact);
  if (!runs) return undefined;
  const { baseline } = runs;
  // A copy would no longer know the file that it came from.
  if (baseline?.kind === "baseline") return baseline.commit === commit ? baseline : { ...baseline, commit };
  throw new InputError(`the artifact ${artifact.name} holds no baseline`, "Record it again.");
}
