import * as core from "@actions/core";
import { noneOn } from "../../ci/github/api.js";
import { baseOfPullRequest, readCheckout, short } from "../../ci/github/commits.js";
import { type PullRequest, runUrl, type WorkflowRun } from "../../ci/github/job.js";
import type { Step } from "../../ci/github/step.js";
import { InputError } from "../../errors.js";
import { link } from "../../report/markdown/escape.js";
import { gate } from "./gate.js";
import { writeSummary } from "./publish.js";

/**
 * Gates a pull request again. A dispatch's own check never counts for a pull request, so this re-runs the pull
 * request's run, whose check does. With `commit`, it first runs that commit, for the re-run to take over.
 */
export async function gateAgain(step: Step, number: number): Promise<number> {
  const { api, job, inputs } = step;
  if (inputs.shard && !inputs.commit) {
    core.info("Nothing to do in a shard: the merge step re-runs the pull request's own run.");
    return 0;
  }
  const reply = await api.pulls.get({ ...job.repo, pull_number: number }).catch(noneOn(404));
  if (reply?.data.state !== "open")
    throw new InputError(`there is no open pull request ${number}`, "Give the number of one.");
  const pull = reply.data;
  const run = await runOf(step, pull);
  const code = inputs.commit ? await runReviewed(step, pull, inputs.commit) : 0;
  if (inputs.shard) return code;
  await api.actions.reRunWorkflow({ ...job.repo, run_id: run.id }).catch((error: Error) => {
    error.message = `run ${run.id} could not be re-run: ${error.message}. GitHub re-runs only for 30 days; after that, push to the pull request, or close and reopen it.`;
    throw error;
  });
  const url = runUrl(job, run.id);
  core.notice(`Pull request ${number} is being gated again. Its verdict will be at ${url}`);
  await writeSummary(
    `Pull request #${number} is being gated again, in ${link({ text: "its own run", url })}.`,
  );
  return code;
}

async function runOf({ api, job, inputs }: Step, pull: PullRequest): Promise<WorkflowRun> {
  const workflow = inputs.commit ? inputs.baselineWorkflow : job.workflow;
  const filter = { workflow_id: workflow, event: "pull_request", head_sha: pull.head.sha, per_page: 100 };
  const { data } = await api.actions.listWorkflowRuns({ ...job.repo, ...filter });
  // Two pull requests can share a head commit. GitHub lists none on a fork's run.
  const [run] = data.workflow_runs
    .filter(
      ({ pull_requests: pulls }) => !pulls?.length || pulls.some(({ number }) => number === pull.number),
    )
    .sort((a, b) => b.id - a.id);
  if (!run) {
    throw new InputError(
      `${workflow} has not run on ${short(pull.head.sha)}, the head of pull request ${pull.number}`,
      "A pull request with conflicts starts no run: resolve them. Otherwise, close and reopen it.",
    );
  }
  if (run.status !== "completed")
    throw new InputError(`pull request ${pull.number} is being gated now`, `Wait for ${runUrl(job, run.id)}`);
  return run;
}

async function runReviewed(step: Step, pull: PullRequest, commit: string): Promise<number> {
  const { job, inputs } = step;
  if (inputs.baselineWorkflow === job.workflow) {
    throw new InputError(
      "a reviewed commit must not run in the workflow that records baselines, where its code could plant one",
      "Give it a workflow file of its own, and name the other one in `baseline-workflow`.",
    );
  }
  if (commit !== pull.head.sha) {
    throw new InputError(
      `pull request ${pull.number} is now at ${short(pull.head.sha)}, not at the reviewed ${short(commit)}`,
      "Review what was pushed since, and give that commit.",
    );
  }
  const checkout = inputs.merge ? { sha: commit, parents: [] } : await readCheckout(step);
  if (checkout?.sha !== commit && checkout?.parents[1] !== commit) {
    throw new InputError(
      `the checkout is not of the reviewed commit ${short(commit)}`,
      "Give actions/checkout the same commit as its `ref`.",
    );
  }
  const base = { sha: await baseOfPullRequest(step, pull, checkout), branch: pull.base.ref };
  return gate(step, { kind: "run", commit, base });
}
