import { basename } from "node:path";
import { context } from "@actions/github";
import { InputError } from "../../errors.js";
import type { Env } from "../../host.js";

export interface PullRequest {
  number: number;
  /** `repo` is null once a fork is deleted. */
  head: { sha: string; repo?: { full_name: string } | null };
  base: { sha: string; ref: string };
}

/** The parts of an event's payload that matter here. */
export interface Payload {
  repository?: { id?: number; default_branch?: string };
  pull_request?: PullRequest;
  merge_group?: { head_sha: string; base_sha: string; base_ref: string };
  workflow_run?: WorkflowRun;
  /** For a push: where the branch stood. */
  before?: string;
  inputs?: Record<string, unknown> | null;
}

/** GitHub's own record of a workflow run, which nothing that ran in it can alter. */
export interface WorkflowRun {
  id: number;
  event: string;
  path: string;
  status: string | null;
  conclusion: string | null;
  run_attempt?: number;
  head_sha: string;
  head_branch: string | null;
  actor?: { login: string } | null;
  repository: { id: number };
  head_repository: { id: number; owner: { login: string } } | null;
}

/** The workflow job that the Action is a step of. */
export interface Job {
  event: string;
  payload: Payload;
  repo: { owner: string; repo: string };
  sha: string;
  branch: string;
  runId: number;
  attempt: number;
  /** The workflow's file name. */
  workflow: string;
  server: string;
  /** GitHub withholds secrets from this job, and gives it a token that cannot write. */
  restricted?: "fork" | "dependabot";
}

/** They record baselines, and only theirs are trusted, since they run the repository's own committed files. */
export const BASELINE_EVENTS = ["push", "schedule", "workflow_dispatch"];

export function readJob(env: Env): Job {
  const { eventName: event, sha, runId, runAttempt } = context;
  if (!event || !sha || !runId || !env.GITHUB_REPOSITORY) {
    throw new InputError("this is not a GitHub Actions job", "Elsewhere, use the `noflip` command.");
  }
  const payload = context.payload as Payload;
  return {
    event,
    payload,
    repo: context.repo,
    sha,
    branch: branchOf(context.ref ?? ""),
    runId,
    attempt: runAttempt || 1,
    workflow: workflowFile(env.GITHUB_WORKFLOW_REF ?? ""),
    server: context.serverUrl,
    restricted: restrictionOf(payload, env.GITHUB_REPOSITORY),
  };
}

function restrictionOf({ pull_request }: Payload, repository: string): Job["restricted"] {
  if (pull_request && pull_request.head.repo?.full_name !== repository) return "fork";
  return context.actor === "dependabot[bot]" ? "dependabot" : undefined;
}

/** From any form in which GitHub names a workflow, such as `owner/repo/.github/workflows/ci.yml@refs/heads/main`. */
export function workflowFile(path: string): string {
  return basename(path.replace(/(\.ya?ml)@.*$/is, "$1"));
}

export function branchOf(ref: string): string {
  return ref.replace(/^refs\/(heads|tags)\//, "");
}

export function runUrl({ server, repo }: Job, runId: number): string {
  return `${server}/${repo.owner}/${repo.repo}/actions/runs/${runId}`;
}

/** A fork's run is listed in the base repository too, and its branch may well be called `main`. */
export function isOwnRun({ repository, head_repository }: WorkflowRun): boolean {
  return head_repository?.id === repository.id;
}
