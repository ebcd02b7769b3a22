import { getInput, getMultilineInput } from "@actions/core";
import { type Job, workflowFile } from "../../ci/github/job.js";
import type { Inputs } from "../../ci/github/step.js";
import { InputError, messageOf } from "../../errors.js";
import { fingerprint } from "../../files/fingerprint.js";
import { relativePath } from "../../files/read.js";
import { asText, clip } from "../../text.js";
import { limitsOf, parseCost, parseDuration, parseShard, wholeNumber } from "../options.js";

export function readInputs(job: Job, workspace: string): Inputs {
  const paths = getMultilineInput("paths").filter(Boolean);
  const directory = relativePath(workspace, getInput("working-directory") || ".");
  const dispatched = job.event === "workflow_dispatch" ? job.payload.inputs : undefined;
  const inputs: Inputs = {
    paths,
    directory,
    ...identify(read("name", parseName), directory, paths, workspace),
    shard: read("shard", parseShard),
    merge: read("merge", oneOf("true", "false")) === "true",
    pullRequest: read("pull-request", parseNumber, dispatched?.["pull-request"]),
    commit: read("commit", parseCommit),
    rebuild: read("rebuild", oneOf("missing", "inexact", "never")) ?? "missing",
    baselineWorkflow: read("baseline-workflow", workflowFile) ?? job.workflow,
    baselineFolder: getInput("baseline-folder") || undefined,
    limits: limitsOf({
      concurrency: read("concurrency", wholeNumber(1, 4096)),
      maxCost: read("max-cost", parseCost),
      deadline: read("deadline", parseDuration),
    }),
    token: getInput("github-token"),
  };
  if (!inputs.token)
    throw new InputError("the input github-token is empty", "Leave it out, or give a token.");
  if (inputs.shard && inputs.merge) {
    throw new InputError("shard and merge are both given", "Merge in a later job, which needs the shards.");
  }
  if (inputs.commit && !(inputs.pullRequest && job.event === "workflow_dispatch")) {
    throw new InputError("commit needs pull-request, on workflow_dispatch", "Give both, or neither.");
  }
  return inputs;
}

function read<T>(name: string, parse: (text: string) => T, fallback?: unknown): T | undefined {
  const text = getInput(name) || asText(fallback ?? "").trim();
  try {
    return text === "" ? undefined : parse(text);
  } catch (error) {
    throw new InputError(`the input ${name} cannot be "${clip(text, 80)}"`, messageOf(error));
  }
}

/** Two uses with other suites must not share a baseline or a comment, even if nobody thought to name them. */
function identify(
  name: string | undefined,
  directory: string,
  paths: string[],
  workspace: string,
): Pick<Inputs, "label" | "key"> {
  if (name) return { label: name, key: `noflip-${name}` };
  const given = paths.length > 0 ? paths : ["evals"];
  const places = [...new Set(given.map((path) => relativePath(workspace, `${directory}/${path}`)))].sort();
  if (directory === "." && places.join() === "evals") return { key: "noflip" };
  const suffix = fingerprint([directory, places]).replace(/[-_]/g, "").slice(0, 8);
  return { label: clip(places.join(", "), 80), key: `noflip-${suffix}` };
}

function oneOf<T extends string>(...choices: T[]): (text: string) => T {
  return (text) => {
    const choice = choices.find((each) => each === text.toLowerCase());
    if (!choice) throw new Error(`Give one of: ${choices.join(", ")}.`);
    return choice;
  };
}

function parseName(text: string): string {
  if (/^[\w.-]{1,60}$/.test(text)) return text;
  throw new Error("Use up to 60 letters, digits, dots, hyphens and underscores.");
}

function parseNumber(text: string): number {
  return wholeNumber(1, Number.MAX_SAFE_INTEGER)(text.replace(/^#/, ""));
}

function parseCommit(text: string): string {
  if (/^[0-9a-f]{40}$/i.test(text)) return text.toLowerCase();
  throw new Error(
    "Give the full SHA of 40 characters: a branch or a short SHA can be made to mean another commit.",
  );
}
