import * as core from "@actions/core";
import { GitHubError } from "../../ci/github/api.js";
import type { Step } from "../../ci/github/step.js";
import { InputError, Interrupted } from "../../errors.js";
import { EXIT_CODES } from "../../gate/comparison.js";
import type { Host } from "../../host.js";
import { inert } from "../../report/inert.js";
import { explainCrash } from "../crash.js";
import { gate } from "./gate.js";
import { openStep } from "./open.js";
import { publishFailure } from "./publish.js";
import { addressOf, subjectOf } from "./subject.js";

/** Does what the event calls for, and gives the step's exit code, which is the gate. */
export async function main(host: Host): Promise<number> {
  let step: Step | undefined;
  try {
    step = await openStep(host);
    return await act(step);
  } catch (error) {
    const cancelled = host.signal.aborted;
    const { message, code } = explain(cancelled ? new Interrupted("The job was cancelled.") : error, host);
    core.setOutput("verdict", "undecided");
    const location = error instanceof InputError ? error.location : undefined;
    await publishFailure(step, cancelled ? undefined : step && addressOf(step), message, location);
    return code;
  }
}

async function act(step: Step): Promise<number> {
  const { job, inputs } = step;
  if (job.event === "workflow_run") return (await import("./relay.js")).relayComment(step);
  if (job.event === "workflow_dispatch" && inputs.pullRequest)
    return (await import("./dispatch.js")).gateAgain(step, inputs.pullRequest);
  return gate(step, await subjectOf(step));
}

function explain(error: unknown, host: Host): { message: string; code: number } {
  if (!(error instanceof GitHubError)) return explainCrash(error, host);
  return { message: inert(`undecided: ${error.message}`), code: EXIT_CODES.undecided };
}
