import type { Comparison, Problem } from "../../gate/comparison.js";
import type { Run } from "../../record/run.js";
import { shellWord } from "../../report/inert.js";
import { code } from "../../report/markdown/escape.js";
import { plural } from "../../text.js";
import type { Base } from "./baselines.js";
import { short } from "./commits.js";
import type { Step } from "./step.js";

/** The one step that records a baseline. */
export function refreshRemedy({ inputs }: Step, { branch }: Base): string {
  const command = `gh workflow run ${inputs.baselineWorkflow} --ref ${shellWord(branch)}`;
  return `Record one with ${code(command)}, or with "Run workflow" on the Actions tab.`;
}

export function describeBaseline({ commit = "", created_at }: Run, base: Base, behind?: number): string {
  const days = Math.floor((Date.now() - Date.parse(created_at)) / 86_400_000);
  const age = `recorded ${days > 0 ? `${plural(days, "day")} ago` : "in the last day"}`;
  const named = code(short(commit));
  if (commit === base.sha) return `Baseline: ${named} on ${code(base.branch)}, ${age}.`;
  const distance = behind ? `${plural(behind, "commit")} earlier, ` : "";
  return `The base commit ${code(short(base.sha))} has no baseline, so this is compared with its nearest ancestor that has: ${named}, ${distance}${age}. A flip may come from the commits between.`;
}

export function describeAttempt(attempt: number, commit: string, red: boolean): string {
  const which = `Commit ${code(short(commit))}, attempt ${attempt}.`;
  return red ? `${which} **An earlier attempt on this commit was red.**` : which;
}

/** The gate's remedies are the CLI's. These are the ones that work on GitHub. */
export function withRemedies(comparison: Comparison, step: Step, base: Base): Comparison {
  const { restricted } = step.job;
  const remedies: Partial<Record<Problem["code"], string | undefined>> = {
    no_baseline: refreshRemedy(step, base),
    gap: "See the log of each shard, then re-run the failed jobs. If the shards differ, re-run all jobs.",
    stopped: "Lift the cause, then re-run the job.",
    error: comparison.head.keyless
      ? KEYLESS[restricted ?? "own"]
      : "Mend the cause, or re-run the job if it has passed.",
  };
  const problems = comparison.problems.map((each) => ({
    ...each,
    remedy: remedies[each.code] ?? each.remedy,
  }));
  return { ...comparison, problems };
}

const KEYLESS = {
  own: "Add the key as a repository secret, and pass it in this step's `env`.",
  fork: "A fork's pull request gets no secrets. A maintainer can review the commit and run it with them, by the `pull-request` and `commit` inputs: see docs/github-forks.md in noflip.",
  dependabot:
    "Dependabot's runs get no Actions secrets. A maintainer can add the key as a Dependabot secret, or review the commit and run it with the `pull-request` and `commit` inputs: see docs/github-forks.md in noflip.",
};
