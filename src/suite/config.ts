import type { GraderConfig } from "../graders/table.js";
import type { TargetConfig } from "../targets/table.js";
import type { Fields } from "../values.js";
import type { CaseSource } from "./case-sources.js";

// These types are the suite's JSON Schema: scripts/schemas.js derives it, descriptions included.

/** A noflip suite: a target, graders and a pinned, versioned set of cases. */
export interface SuiteConfig {
  $schema?: string;
  /**
   * Default: the folder's name.
   * @minLength 1
   */
  name?: string;
  description?: string;
  /** Of the pinned set. Raise it whenever cases, graders or `gate` change. Default: 1. */
  version?: number | string;
  /** The system under test. It has exactly one of `model`, `command`, `worker`, `http`, `module` and `recorded`. */
  target: TargetConfig;
  /** By name, so that a report can say which one fired. */
  graders?: Record<string, GraderConfig>;
  /** Cases, a path, a glob, `{ file, columns }`, or a list of these. */
  cases: CaseSource | (CaseSource | CaseConfig)[];
  gate?: GateConfig;
}

export interface CaseConfig {
  /** Stable: the gate compares by it. */
  id: string | number;
  /** For readers. It is not part of the pinned set. */
  description?: string;
  /** Text, an object, or a list of chat messages. */
  input?: unknown;
  /** Paths of files that the target gets as `context`. */
  context_documents?: string | string[];
  /** For graders only: the target never sees it. */
  expected?: unknown;
  /** Free data for templates and the target. */
  vars?: Fields;
  tags?: string | string[];
  /** A `capability` case is measured and never blocks. Default: `regression`. */
  purpose?: "regression" | "capability";
  /** The suite's graders to use, in place of those that match by `tags` and `when`. */
  graders?: string | string[];
  /** Graders for this case alone. */
  extra_graders?: Record<string, GraderConfig>;
  /** What a `model` target's tools return: a map from tool to result, or a list. */
  tool_results?: Fields | ToolResult[];
}

export interface ToolResult {
  name: string;
  /** Answers only a call whose arguments include these. */
  args?: Fields;
  result: unknown;
}

export interface GateConfig {
  /**
   * Trials in a fresh history. Default: 10.
   * @asType integer
   * @minimum 1
   * @maximum 100
   */
  history?: number;
  /**
   * Reruns for every flip, in place of the number that known noise calls for.
   * @asType integer
   * @minimum 1
   * @maximum 50
   */
  reruns?: number;
  /** The largest share of cases that may be unguarded. */
  max_unguarded?: Share;
  /** The largest rise against the baseline, as a share of its total. */
  max_increase?: { tokens?: Share; latency?: Share; tool_calls?: Share; cost?: Share };
  /** Whether a regression blocks when the request is identical to the baseline's. Default: `fail`. */
  on_drift?: "fail" | "warn";
}

/**
 * Such as 0.2 or "20%".
 * @minimum 0
 * @pattern ^\d+(\.\d+)? ?%$
 */
export type Share = number | string;

export type AcceptedConfig = { id: string | number; reason: string }[];
