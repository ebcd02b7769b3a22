import { InputError } from "../errors.js";
import type { Run } from "../record/run.js";
import type { Build } from "./build.js";
import type { Target } from "./lineage.js";

export interface EventOptions {
  event?: Run["kind"];
  baseBranch?: string[];
}

export interface Event {
  kind: Run["kind"];
  /** For a run: what it is to be merged into. */
  target?: Target;
  /** The branches whose builds may supply the baseline, the likeliest first. */
  branches: string[];
}

/** A commit of a base branch records a baseline. Anything else is gated, so that no build passes unchecked. */
export function eventOf(build: Build, { event, baseBranch = [] }: EventOptions): Event {
  const { branch, pullRequest } = build;
  if (event === "baseline" && pullRequest) {
    throw new InputError(
      "a pull request cannot record the baseline",
      "Leave --event out, and the kind of build decides.",
    );
  }
  const home = build.defaultBranch || baseBranch.find((name) => !name.endsWith("*")) || "main";
  const onBase = !pullRequest && branch && [home, ...baseBranch].some((name) => matches(name, branch));
  const kind = event ?? (onBase ? "baseline" : "run");
  const target =
    kind === "run" ? { branch: pullRequest?.target ?? home, commit: pullRequest?.base } : undefined;
  return { kind, target, branches: [...new Set([target?.branch ?? branch ?? home, home])] };
}

function matches(name: string, branch: string): boolean {
  return name.endsWith("*") ? branch.startsWith(name.slice(0, -1)) : branch === name;
}
