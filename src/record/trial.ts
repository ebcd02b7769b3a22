import type { Answer, Usage } from "./answer.js";

export type Status = "pass" | "fail" | "error";

/** One answer and its grades. */
export interface Trial {
  /** `first`: drawn whatever the outcome. `rerun`: drawn to check a flip. `history`: drawn after a fix. */
  role: "first" | "rerun" | "history";
  status: Status;
  answer?: Answer;
  /** Why no grader ran: the target's failure, or the error. */
  problem?: string;
  grades: Grade[];
  /** Taken from the baseline by `--reuse`, with no call. */
  reused?: true;
  /** In a baseline: this trial entered the case's history. */
  in_history?: true;
}

export interface Grade {
  name: string;
  status: Status | "skipped" | "unknown";
  score?: number;
  reason?: string;
  expected?: string;
  received?: string;
  /** For a judge: the model that served the verdict. */
  model?: string;
  system_fingerprint?: string;
  /** For a judge: the key of its snapshot in the suite's `judges`. */
  snapshot?: string;
  usage?: Usage;
  /** Taken from the baseline, whose answer and grader were identical. */
  reused?: true;
}

/** All that decides a judge's verdicts, apart from the answer and the model served. */
export interface JudgeSnapshot {
  /** The model asked for. */
  model: string;
  rubric: string;
  prompt_version: number;
  params?: Record<string, unknown>;
  /** Whatever else shapes its verdicts, as written: reference, examples, min_score and the like. */
  settings?: Record<string, unknown>;
  /** Absent when the judge has no calibration that holds for this snapshot. */
  calibration?: { kappa: number; answers: number; false_pass_rate?: number };
}
