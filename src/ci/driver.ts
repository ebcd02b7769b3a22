import { messageOf } from "../errors.js";
import { type Comparison, EXIT_CODES } from "../gate/comparison.js";
import { join } from "../gate/join.js";
import type { Env } from "../host.js";
import { PROVIDERS } from "../providers/table.js";
import { withCiRemedies } from "../report/ci-remedies.js";
import { createProgress } from "../report/progress.js";
import { conclude, type Evaluation, evaluate } from "../runner/evaluate.js";
import { findBaseline, obtainBaseline } from "./baseline.js";
import type { Build, Result } from "./build.js";
import { logNotice, masked, ServiceError } from "./service.js";

export const REBUILDS = ["missing", "inexact", "never"] as const;

/** The flags of `noflip ci`, or the Action's inputs. */
export interface Settings
  extends Pick<Evaluation, "paths" | "shard" | "limits" | "fresh" | "reuse" | "resume" | "checkJudges"> {
  merge?: boolean;
  rebuild: (typeof REBUILDS)[number];
}

/** One job on any CI system: reaches a verdict, stores what later jobs need, publishes, and gives the exit code. */
export async function drive(build: Build, settings: Settings): Promise<number> {
  const own = await (settings.merge ? mergeShards(build) : evaluateSubject(build, settings));
  const open = own.comparison.verdict === "undecided" && !settings.shard;
  const { comparison: reached, notices } = (open && (await build.reviewed?.())) || own;
  const advice = { ...build.subject, howToRecord: build.howToRecord, reviewable: !!build.reviewed };
  const advised = withCiRemedies(reached, advice);
  const unkept = await keep(build, advised);
  const comparison = unkept ? withCiRemedies(unkept, advice) : advised;
  for (const notice of notices) logNotice(build.host, notice);
  await build.publish({ comparison, notices });
  return EXIT_CODES[comparison.verdict];
}

async function evaluateSubject(build: Build, settings: Settings): Promise<Result> {
  const { host, subject, out } = build;
  const { kind, commit, base, trigger, secretless } = subject;
  const { baseline, facts, notices } = await obtainBaseline(build, settings);
  const records = kind === "baseline";
  const options: Evaluation = {
    ...settings,
    kind,
    commit,
    out,
    baseline,
    inBase: base && !records ? (file) => build.hasFile(base, file) : undefined,
    baseCommit: base,
    facts,
    fresh: !!settings.fresh || (records && trigger !== "change"),
    keyless: (secretless && !hasAnyKey(host.env)) || (!records && "if-lacking"),
    checkJudges: records && (settings.checkJudges || trigger === "schedule"),
  };
  return { comparison: await evaluate(options, host, createProgress(host)), notices };
}

/** Without any, a program may crash for want of a key, which is no regression. */
function hasAnyKey(env: Env): boolean {
  const known = Object.values(PROVIDERS).flatMap(({ keys }) => keys);
  return Object.entries(env).some(
    ([name, value]) => value && (name.endsWith("_API_KEY") || known.includes(name)),
  );
}

async function mergeShards(build: Build): Promise<Result> {
  const { host, subject, out } = build;
  // Shards that an earlier build left behind agree with each other, and say nothing of this commit.
  const [first, ...others] = (await build.shards()).filter(
    ({ kind, commit }) => kind === subject.kind && commit === subject.commit,
  );
  const joined = first && join([first, ...others]);
  if (build.keepPrevious && (!joined || joined.run.gaps)) {
    const { baseline } = await findBaseline(build.baselines);
    if (baseline) build.keepPrevious(baseline);
  }
  if (!joined) {
    throw new ServiceError(
      "there is no shard of this commit to merge. See the shards' logs, and give this step the same name and paths as them.",
    );
  }
  return { comparison: conclude(joined.baseline, joined.run, out, host), notices: [] };
}

/** A job that could not store what later jobs depend on has not done its work: this gives its verdict then. */
async function keep(build: Build, comparison: Comparison): Promise<Comparison | undefined> {
  const { base, head } = comparison;
  // A baseline with gaps would lose the missing cases' histories.
  if (head.gaps) return undefined;
  try {
    await build.keep(comparison);
    return undefined;
  } catch (error) {
    const unstored = masked(build.host, messageOf(error));
    return conclude(base, { ...head, facts: { ...head.facts, unstored } }, build.out, build.host);
  }
}
