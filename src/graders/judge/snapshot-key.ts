import { fingerprint } from "../../files/fingerprint.js";
import type { JudgeSnapshot } from "../../record/trial.js";

/** The key under which a run stores a snapshot. A calibration describes a snapshot and is no part of it. */
export function snapshotKey(snapshot: JudgeSnapshot): string {
  return fingerprint({ ...snapshot, calibration: undefined });
}
