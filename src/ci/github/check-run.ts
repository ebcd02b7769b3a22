import { type Annotation, forCheckRun } from "./annotations.js";
import { noneOn } from "./api.js";
import { runUrl } from "./job.js";
import type { Step } from "./step.js";

export interface CheckRun {
  commit: string;
  passed: boolean;
  title: string;
  summary: string;
  annotations: Annotation[];
  /** The working directory's path in the repository. */
  prefix: string;
}

const PER_REQUEST = 50;

/** Never just "noflip": that is the job, whose own check is the one to require. */
function nameOf({ inputs }: Step): string {
  return inputs.label ? `noflip report (${inputs.label})` : "noflip report";
}

export async function postCheckRun(step: Step, check: CheckRun): Promise<void> {
  const { api, job } = step;
  const { title, summary } = check;
  const all = check.annotations.map((each) => forCheckRun(each, check.prefix));
  const outputFrom = (start: number) => ({
    title,
    summary,
    annotations: all.slice(start, start + PER_REQUEST),
  });
  const { data } = await api.checks.create({
    ...job.repo,
    name: nameOf(step),
    head_sha: check.commit,
    status: "completed",
    // `neutral` and `skipped` would let a merge through.
    conclusion: check.passed ? "success" : "failure",
    details_url: runUrl(job, job.runId),
    output: outputFrom(0),
  });
  for (let start = PER_REQUEST; start < all.length; start += PER_REQUEST) {
    await api.checks.update({ ...job.repo, check_run_id: data.id, output: outputFrom(start) });
  }
}

/** Whether this commit has been red before, so that running it until it is green does not go unseen. */
export async function wasRed(step: Step, commit: string): Promise<boolean> {
  const { api, job } = step;
  const reply = await api.checks
    .listForRef({ ...job.repo, ref: commit, check_name: nameOf(step), filter: "all", per_page: 100 })
    .catch(noneOn(403, 404));
  const earlier = reply?.data.check_runs ?? [];
  if (earlier.length > 0 || job.attempt === 1)
    return earlier.some(({ conclusion }) => conclusion === "failure");
  // A fork's attempts leave no check run of ours.
  const previous = { run_id: job.runId, attempt_number: job.attempt - 1 };
  return (
    (await api.actions.getWorkflowRunAttempt({ ...job.repo, ...previous })).data.conclusion === "failure"
  );
}
