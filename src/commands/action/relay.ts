import * as core from "@actions/core";
import { artifactsOfRun, downloadRuns } from "../../ci/github/artifacts.js";
import { wasRed } from "../../ci/github/check-run.js";
import { postComment } from "../../ci/github/comment.js";
import { isOwnRun, runUrl, type WorkflowRun, workflowFile } from "../../ci/github/job.js";
import { NAMES } from "../../ci/github/names.js";
import type { Step } from "../../ci/github/step.js";
import { describeAttempt, withRemedies } from "../../ci/github/wording.js";
import { messageOf } from "../../errors.js";
import { decide } from "../../gate/decide.js";
import { inert } from "../../report/inert.js";
import { link } from "../../report/markdown/escape.js";
import { heading, renderMarkdown } from "../../report/markdown.js";
import { labelOf } from "./publish.js";

/** Far below the limit on a trusted run: a stranger chooses what is in it. */
const MAX_FILE_BYTES = 100 * 2 ** 20;

/**
 * On `workflow_run`: posts the comment that a run with a read-only token could not. Its artifact is only data.
 * The pull request and the commit come from GitHub's record, and the text from our own renderer.
 */
export async function relayComment(step: Step): Promise<number> {
  const record = step.job.payload.workflow_run;
  const skip = (why: string): number => {
    core.info(`No comment to post: ${why}.`);
    return 0;
  };
  if (record?.event !== "pull_request") return skip("the run was not for a pull request");
  const restricted = isOwnRun(record) ? "dependabot" : "fork";
  if (restricted === "dependabot" && record.actor?.login !== "dependabot[bot]")
    return skip("the run was not a fork's or Dependabot's");
  if (record.conclusion !== "success" && record.conclusion !== "failure")
    return skip("the run did not finish");
  const pulls = await pullRequestsOf(step, record);
  const [pull] = pulls;
  if (!pull) return skip("no open pull request is at that commit any more");
  // The source run, seen as the job that it was.
  const source = { workflow: workflowFile(record.path), runId: record.id, attempt: record.run_attempt ?? 1 };
  const inputs = { ...step.inputs, baselineWorkflow: source.workflow };
  const body = await render(
    { ...step, inputs, job: { ...step.job, ...source, restricted } },
    record,
    pull.base,
  );
  for (const { number } of pulls) await postComment(step, number, source, body);
  return 0;
}

async function pullRequestsOf({ api, job }: Step, { head_repository, head_branch, head_sha }: WorkflowRun) {
  const head = `${head_repository?.owner.login}:${head_branch}`;
  const { data } = await api.pulls.list({ ...job.repo, head, state: "open", per_page: 100 });
  return data.filter((pull) => pull.head.sha === head_sha && pull.head.repo?.id === head_repository?.id);
}

async function render(step: Step, record: WorkflowRun, base: { sha: string; ref: string }): Promise<string> {
  const { job, inputs } = step;
  const links = [{ text: "Workflow run", url: runUrl(job, record.id) }];
  const attempt = describeAttempt(
    job.attempt,
    record.head_sha,
    await wasRed(step, record.head_sha).catch(() => false),
  );
  const concluded = `GitHub records that the run ${record.conclusion === "success" ? "succeeded" : "**failed**"}.`;
  const artifacts = await artifactsOfRun(step, record.id, NAMES.run(inputs.key, job.attempt));
  try {
    const { run, baseline } =
      (artifacts[0] && (await downloadRuns(step, artifacts[0], MAX_FILE_BYTES))) ?? {};
    if (run?.kind !== "run") throw new Error("it stored no run");
    const comparison = withRemedies(decide(baseline, run), step, { sha: base.sha, branch: base.ref });
    const origin = "This report comes from the pull request's own run, whose code could have altered it.";
    const notices = [[...labelOf(step), origin, concluded, attempt].join(" ")];
    // The HTML report is not linked: it would be a stranger's page behind our link.
    return renderMarkdown(comparison, { notices, links });
  } catch (error) {
    core.warning(inert(`Run ${record.id} has no report that can be shown: ${messageOf(error)}`));
    const notice = [...labelOf(step), concluded, attempt, ...links.map(link)].join(" ");
    return `${heading("undecided", "the run left no readable report")}\n\n${notice}\n`;
  }
}
