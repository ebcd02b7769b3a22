import { BaselineSearch } from "../../ci/github/baselines.js";
import { short } from "../../ci/github/commits.js";
import type { Step } from "../../ci/github/step.js";
import { describeBaseline, refreshRemedy } from "../../ci/github/wording.js";
import { InputError } from "../../errors.js";
import type { Run } from "../../record/run.js";
import { code, prose } from "../../report/markdown/escape.js";
import type { Subject } from "./subject.js";

interface Obtained {
  baseline?: Run;
  /** Markdown: which baseline it is, or why there is none. */
  notices: string[];
}

/** For a change, the baseline to gate it against; on a base branch, the previous one. */
export async function obtainBaseline(step: Step, { kind, base }: Subject): Promise<Obtained> {
  const search = new BaselineSearch(step, base);
  const stored = await search.find();
  const [damage] = search.damaged;
  const notices = damage ? [`A damaged baseline was passed over: ${prose(damageOf(damage))}.`] : [];
  const lack = search.expired ? "The stored baseline has expired" : "No baseline is stored";

  // A push may itself break a case, which histories started at that commit would take for granted.
  const from = kind === "run" ? base.sha : search.expired && !stored && step.job.payload.before;
  const rebuilt =
    from && wantsRebuild(step, stored, from)
      ? await (await import("./rebuild.js")).rebuildBaseline(step, from, stored)
      : undefined;
  if (rebuilt) {
    const why = stored ? "The base commit has no baseline" : lack;
    const rest = kind === "run" ? `, for this run only. ${refreshRemedy(step, base)}` : ".";
    const notice = `${why}, so one was rebuilt from the files of ${code(short(rebuilt.commit ?? ""))}${rest}`;
    return { baseline: rebuilt, notices: [...notices, notice] };
  }
  if (stored) {
    const notice =
      kind === "run"
        ? describeBaseline(stored, base, search.behind)
        : `The histories go on from the baseline of ${code(short(stored.commit ?? ""))}.`;
    return { baseline: stored, notices: [...notices, notice] };
  }
  // Starting afresh is the remedy, so a dispatch may; anything else must not lose the histories unasked.
  if (damage && !(kind === "baseline" && step.job.event === "workflow_dispatch"))
    throw new InputError(`the baseline cannot be read: ${damageOf(damage)}`, refreshRemedy(step, base));
  const notice =
    kind === "run" ? `${lack} for ${code(base.branch)}.` : `${lack}, so every history starts here.`;
  return { notices: [...notices, notice] };
}

/** Shards would each rebuild a baseline of their own, and then disagree. */
function wantsRebuild({ inputs }: Step, stored: Run | undefined, baseCommit: string): boolean {
  if (inputs.shard || inputs.rebuild === "never") return false;
  return !stored || (inputs.rebuild === "inexact" && stored.commit !== baseCommit);
}

function damageOf({ location, problem }: InputError): string {
  return location ? `${location.file}: ${problem}` : problem;
}
