import type { JudgeSnapshot, Trial } from "./trial.js";

export const FORMAT = 1;

/** Every trial of one invocation, and everything that could have affected them. */
export interface Run {
  format: typeof FORMAT;
  /** The release that wrote the file. */
  noflip: string;
  id: string;
  kind: "baseline" | "run";
  created_at: string;
  commit?: string;
  /** The `id` of the baseline that it was gated against. */
  baseline_id?: string;
  /** The paths that were searched for suites. None: every suite under `evals/`. */
  paths?: string[];
  filter?: string[];
  shard?: Shard;
  /** First trials asked for, per case. */
  trials: number;
  /** No provider key was at hand, as on a fork: every case that needed a call is undecided. */
  keyless?: true;
  /** Stored answers were graded again, to see whether a judge has drifted. */
  check_judges?: true;
  /** Why the run ended early: a cap, the deadline, an exhausted quota. */
  stopped?: string;
  /** What is missing from a run joined from shards. */
  gaps?: string[];
  warnings?: string[];
  spend: Spend;
  suites: SuiteRun[];
  /** In a shard: its part of the baseline, so that the shards alone are enough for one verdict. */
  baseline_part?: Run;
}

/** Counted from 1. */
export interface Shard {
  index: number;
  count: number;
}

/** What this invocation itself used, with reruns, judges and retries. */
export interface Spend {
  calls: number;
  /** The calls whose price is known. */
  cost_usd: number;
  unpriced_calls: number;
  duration_ms: number;
}

export interface SuiteRun {
  name: string;
  file: string;
  version: number | string;
  /** Fingerprint of the pinned set: cases, graders and `gate`. */
  pin: string;
  /** The number of cases in the whole set, which a shard or a filtered run holds only some of. */
  size: number;
  /** Whether the base commit has this suite, where the CI system can tell. */
  in_base?: boolean;
  gate: GateSettings;
  target: TargetRecord;
  graders: Record<string, GraderRecord>;
  judges?: Record<string, JudgeSnapshot>;
  accepted?: Acceptance[];
  /** In a baseline: the base branch has itself slid, so a pull request cannot be blamed for a slide. */
  slid?: true;
  cases: CaseRun[];
}

export interface GateSettings {
  /**
   * @minimum 1
   * @maximum 100
   */
  history: number;
  /** @minimum 1 */
  reruns?: number;
  max_unguarded?: number;
  max_increase?: Partial<Record<Measure, number>>;
  on_drift?: "fail" | "warn";
}

export type Measure = "tokens" | "latency" | "tool_calls" | "cost";

/** The target as configured. Templates are stored unrendered, so no value from the environment is here. */
export interface TargetRecord {
  kind: string;
  model?: string;
  system?: string;
  prompt?: string;
  params?: Record<string, unknown>;
  tools?: unknown[];
  /** Whatever else shapes an answer, such as the command line. */
  settings?: Record<string, unknown>;
  /** Fingerprint of the files that the target names: its program or its recorded outputs. */
  files?: string;
  /** The suite's `record`: free facts. */
  record?: Record<string, unknown>;
}

/** A grader as written, with its files read in. */
export interface GraderRecord {
  type: string;
  [key: string]: unknown;
}

export interface Acceptance {
  id: string;
  reason: string;
  /** In a baseline: errors kept it from taking effect, so it still counts. */
  pending?: true;
}

export interface CaseRun {
  id: string;
  file: string;
  line: number;
  input: unknown;
  vars?: Record<string, unknown>;
  /** Each context document's path, with a fingerprint of its contents. */
  context?: Record<string, string>;
  expected?: unknown;
  tags?: string[];
  purpose?: "capability";
  extra_graders?: Record<string, GraderRecord>;
  /** For a grader reported as a case of its own: the cases that it grades together. */
  members?: string[];
  pins: CasePins;
  /** For a `model` target: a fingerprint of the whole request. */
  request?: string;
  /** For a `recorded` target: how many trials there are to draw. */
  recorded?: number;
  trials: Trial[];
  /** The baseline's answers under today's graders. */
  regraded?: Trial[];
  /** One of the baseline's answers, graded again by the same judges. */
  rechecked?: Trial;
  /** In a baseline: the history from before this run. It goes on in the trials marked `in_history`. */
  past?: Past;
  /** In a baseline: a regression confirmed on the base branch, and neither fixed nor accepted. */
  broken?: { since: string; commit?: string };
}

export interface CasePins {
  /** Fingerprint of `input`, `vars`, context paths and pinned tool results. */
  input: string;
  /** Fingerprint of `expected` and the case's graders. */
  grading: string;
}

export interface Past {
  /**
   * Outcomes too old to keep their answers, oldest first: `1` passed and `0` failed.
   * @pattern ^[01]*$
   */
  marks: string;
  trials: Trial[];
  /** What the history was recorded under, when a break or errors kept it from following a change of the case. */
  pins?: CasePins;
}
