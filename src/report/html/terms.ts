import type { Change } from "../../gate/comparison.js";
import type { Status } from "../../record/trial.js";

/** In the order of the list: what blocks, the other flips, what changed in the set, and the rest. */
export const CHANGES: readonly Change[] = [
  "regressed",
  "broken",
  "undecided",
  "accepted",
  "improved",
  "noise",
  "removed",
  "edited",
  "new",
  "unchanged",
];

export const MARKS: Record<Status, string> = { pass: "1", fail: "0", error: "!" };
