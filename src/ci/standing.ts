import type { Comparison, Problem } from "../gate/comparison.js";
import type { Host } from "../host.js";
import { plural } from "../text.js";
import { isAncestor, type Lineage } from "./lineage.js";

/** Says how the baseline stands to the checkout, and lets it blame the change only if it is of its past. */
export async function weighBaseline(
  comparison: Comparison,
  lineage: Lineage,
  host: Host,
): Promise<{ comparison: Comparison; notice: string }> {
  const { base, head } = comparison;
  if (!base) {
    const notice =
      head.kind === "baseline"
        ? "No earlier baseline was found, so every history starts here."
        : "No baseline was found. Run this pipeline on the base branch, which records one, and rebase if the change is old.";
    return { comparison, notice };
  }
  const commit = /^[0-9a-f]{7,}$/.test(base.commit ?? "") ? base.commit : undefined;
  const named = `The baseline is of ${commit ? `\`${commit.slice(0, 8)}\`` : "an unknown commit"}, recorded on ${base.created_at.slice(0, 10)}`;
  const behind = commit && lineage.base ? lineage.commits.indexOf(commit) : -1;
  if (behind > 0 && head.kind === "run") {
    const notice = `${named}: ${plural(behind, "commit")} before this change's base, which has none. A flip may come from ${behind === 1 ? "that commit" : "those commits"}.`;
    return { comparison, notice };
  }
  const known = commit !== undefined && lineage.commits.length > 0;
  if (behind >= 0 || !known || (await isAncestor(host, commit, "HEAD")))
    return { comparison, notice: `${named}.` };
  const doubtful = head.kind === "run" && comparison.verdict === "fail";
  return {
    comparison: doubtful ? unproven(comparison) : comparison,
    notice: `${named}, which this checkout does not contain.`,
  };
}

/** A case that the base branch has since fixed, or added, would look as if this change had broken it. */
function unproven(comparison: Comparison): Comparison {
  const cause: Problem = {
    verdict: "undecided",
    code: "foreign_baseline",
    message:
      "The baseline is of a commit that this change does not contain, so what differs may not be its doing.",
    remedy: "Merge the base branch into it, or rebase it.",
  };
  const problems = comparison.problems.map(
    (problem): Problem => ({ ...problem, verdict: "undecided", remedy: undefined }),
  );
  return { ...comparison, verdict: "undecided", problems: [cause, ...problems] };
}
