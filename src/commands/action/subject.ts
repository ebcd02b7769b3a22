import type { Base } from "../../ci/github/baselines.js";
import { baseOfPullRequest, readCheckout, requireCheckout } from "../../ci/github/commits.js";
import { BASELINE_EVENTS, branchOf } from "../../ci/github/job.js";
import type { Step } from "../../ci/github/step.js";
import { InputError } from "../../errors.js";
import type { Run } from "../../record/run.js";

/** What an event asks to have checked, and against what. */
export interface Subject {
  kind: Run["kind"];
  /** The commit that the verdict is on: for a pull request its head, not the test merge. */
  commit: string;
  base: Base;
}

/** Where a verdict is posted. */
export interface Address {
  commit: string;
  pullRequest?: number;
}

export async function subjectOf(step: Step): Promise<Subject> {
  const { event, payload, sha, branch } = step.job;
  // The merge step runs nothing, so it needs no checkout.
  const checkout = step.inputs.merge ? undefined : await readCheckout(step);
  const { pull_request: pull, merge_group: group } = payload;
  if (event === "pull_request" && pull) {
    const base = { sha: await baseOfPullRequest(step, pull, checkout), branch: pull.base.ref };
    return { kind: "run", commit: pull.head.sha, base };
  }
  if (event === "merge_group" && group) {
    requireCheckout(checkout, group.head_sha);
    return {
      kind: "run",
      commit: group.head_sha,
      base: { sha: group.base_sha, branch: branchOf(group.base_ref) },
    };
  }
  if (BASELINE_EVENTS.includes(event)) {
    requireCheckout(checkout, sha);
    return { kind: "baseline", commit: sha, base: { sha, branch } };
  }
  throw new InputError(
    `noflip does not run on ${event}`,
    event === "pull_request_target"
      ? "It would either check the base branch's files and pass, or run a fork's with your secrets. Use pull_request, and see docs/github-forks.md."
      : "Use pull_request, merge_group, push, schedule or workflow_dispatch.",
  );
}

/** A shard posts nothing, since the merge step has the verdict; nor does a step that only starts another run. */
export function addressOf({ job: { event, payload, sha }, inputs }: Step): Address | undefined {
  const { pull_request: pull, merge_group: group } = payload;
  if (inputs.shard) return undefined;
  if (event === "pull_request" && pull) return { commit: pull.head.sha, pullRequest: pull.number };
  if (event === "merge_group" && group) return { commit: group.head_sha };
  const again = event === "workflow_dispatch" && inputs.pullRequest;
  return BASELINE_EVENTS.includes(event) && !again ? { commit: sha } : undefined;
}
