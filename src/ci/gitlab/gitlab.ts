import type { Env } from "../../host.js";
import type { PullRequest, ReadBuild } from "../build.js";
import { RestApi } from "../rest.js";
import { findBaseline } from "./baselines.js";
import { postNote } from "./note.js";
import type { Project } from "./project.js";

export const readBuild: ReadBuild = ({ env, signal }, options) => {
  const root = env.CI_API_V4_URL || `${env.CI_SERVER_URL}/api/v4`;
  const token = env.NOFLIP_GITLAB_TOKEN?.trim();
  const project: Project = {
    // A fork's pipeline runs in the fork, while the baselines and the merge request are the parent's.
    path: `projects/${encodeURIComponent(env.CI_MERGE_REQUEST_PROJECT_ID || env.CI_PROJECT_ID || "")}`,
    job: options.job ?? env.CI_JOB_NAME ?? "noflip",
    asUser: token ? new RestApi(root, { "private-token": token }, signal) : undefined,
    asJob: new RestApi(root, { "job-token": env.CI_JOB_TOKEN ?? "" }, signal),
  };
  const iid = env.CI_MERGE_REQUEST_IID;
  const head = env.CI_MERGE_REQUEST_SOURCE_BRANCH_SHA || env.CI_COMMIT_SHA;
  return {
    commit: env.CI_COMMIT_SHA,
    branch: env.CI_COMMIT_BRANCH,
    defaultBranch: env.CI_DEFAULT_BRANCH,
    pullRequest: pullRequestOf(env),
    scheduled: env.CI_PIPELINE_SOURCE === "schedule",
    shard: env.CI_NODE_INDEX && `${env.CI_NODE_INDEX}/${env.CI_NODE_TOTAL}`,
    url: env.CI_JOB_URL,
    artifactUrl: (path) => env.CI_JOB_URL && `${env.CI_JOB_URL}/artifacts/file/${path}`,
    findBaseline: (search) => findBaseline(project, search),
    publish: iid ? (markdown) => postNote(project, { iid, head }, markdown) : undefined,
  };
};

function pullRequestOf(env: Env): PullRequest | undefined {
  const target = env.CI_MERGE_REQUEST_TARGET_BRANCH_NAME || env.CI_EXTERNAL_PULL_REQUEST_TARGET_BRANCH_NAME;
  if (!target) return undefined;
  return {
    target,
    // The first is set only where the checkout is the merged result; a detached one is the source branch.
    base: env.CI_MERGE_REQUEST_TARGET_BRANCH_SHA || env.CI_MERGE_REQUEST_DIFF_BASE_SHA,
    fork: env.CI_MERGE_REQUEST_SOURCE_PROJECT_ID !== env.CI_MERGE_REQUEST_PROJECT_ID,
  };
}
