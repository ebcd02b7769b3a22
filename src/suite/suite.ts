import type { Check, GroupCheck } from "../graders/grader.js";
import type { CaseRun, SuiteRun } from "../record/run.js";
import type { Target } from "../targets/target.js";
import type { Fields } from "../values.js";
import type { ToolResult } from "./config.js";
import type { ContextDocument } from "./context.js";
import type { Place } from "./place.js";
import type { Selector } from "./selector.js";

/** A suite that is read, checked and ready to run. */
export interface Suite {
  /** What is stored of it, apart from its cases. */
  record: Omit<SuiteRun, "cases">;
  target: Target;
  cases: Case[];
  groups: Group[];
}

/** What a target may know of a case. */
export interface Question {
  id: string;
  input: unknown;
  vars: Fields;
  context: readonly ContextDocument[];
}

/** What a grader may know of a case. */
export interface GradedCase extends Question {
  expected: unknown;
  tags: string[];
}

export interface Case extends GradedCase {
  place: Place;
  toolResults: ToolResult[];
  /** Code graders first, then judges. */
  graders: Grader<Check>[];
  /** What is stored of it, before any trial. */
  record: CaseRun;
}

/** A grader that grades its members together and is reported as a case. */
export interface Group {
  grader: Grader<GroupCheck>;
  members: Case[];
  record: CaseRun;
}

/** A grader with its placeholders filled for one case. */
export interface Grader<T> {
  name: string;
  not: boolean;
  /** From `path`: the part of a JSON output to grade, or `undefined` where it has none. */
  select?: Selector;
  check: T;
  /** For a judge: the key of its snapshot. */
  snapshot?: string;
  /** Fingerprint of the grader as written, with the files that it reads. */
  pin: string;
}
