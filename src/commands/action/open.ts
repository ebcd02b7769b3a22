import { mkdtempSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setSecret } from "@actions/core";
import type { Octokit } from "@octokit/rest";
import { connect } from "../../ci/github/api.js";
import { type Job, readJob, workflowFile } from "../../ci/github/job.js";
import type { Step } from "../../ci/github/step.js";
import { InputError } from "../../errors.js";
import type { Host } from "../../host.js";
import { readInputs } from "./inputs.js";

/** With these, a program under test could upload a baseline, post as the Action or set its outputs. */
const RUNNER_ONLY = /^(ACTIONS_|INPUT_|GITHUB_(OUTPUT|ENV|PATH|STATE|STEP_SUMMARY)$)/i;

export async function openStep(runner: Host): Promise<Step> {
  const job = readJob(runner.env);
  const workspace = runner.env.GITHUB_WORKSPACE ?? runner.cwd;
  const inputs = readInputs(job, workspace);
  setSecret(inputs.token);
  const cwd = resolve(workspace, inputs.directory);
  const usesFiles = !inputs.merge && job.event !== "workflow_run" && (inputs.commit || !inputs.pullRequest);
  if (usesFiles && !statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError(
      `the working-directory ${inputs.directory} is not a folder`,
      "Check the path, and that actions/checkout runs first.",
    );
  }
  const variables = Object.entries(runner.env);
  const host = {
    ...runner,
    cwd,
    env: Object.fromEntries(variables.filter(([name]) => !RUNNER_ONLY.test(name))),
    withheld: variables.flatMap(([name, value]) =>
      RUNNER_ONLY.test(name) && /TOKEN$/i.test(name) && value ? value : [],
    ),
    // The runner reads the two streams apart, so lines written to both would come out of order.
    stderr: runner.stdout,
  };
  const api = connect(inputs.token, host);
  job.workflow ||= await ownWorkflow(api, job);
  inputs.baselineWorkflow ||= job.workflow;
  const scratch = mkdtempSync(join(runner.env.RUNNER_TEMP ?? tmpdir(), "noflip-"));
  return { host, job, inputs, api, workspace, scratch };
}

/** For runners that do not set GITHUB_WORKFLOW_REF. */
async function ownWorkflow(api: Octokit, { repo, runId }: Job): Promise<string> {
  return workflowFile((await api.actions.getWorkflowRun({ ...repo, run_id: runId })).data.path);
}
