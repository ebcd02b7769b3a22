import { posix, resolve } from "node:path";
import { InputError } from "../../errors.js";
import { isFile, readText } from "../../files/read.js";
import { isFields, parseJson } from "../../values.js";

/** What `noflip calibrate` leaves beside a suite. */
export interface Calibration {
  /** The key of the snapshot that was measured. */
  snapshot: string;
  model: string;
  /** The models that served its verdicts. */
  served: string[];
  labels: string;
  answers: number;
  agreement: number;
  kappa: number;
  kappa_interval: [number, number] | null;
  false_pass_rate: number | null;
}

/** A file that belongs to one of a suite's graders. It is in a folder, where no glob for cases takes it by mistake. */
function fileBeside(suiteFile: string, folder: string, grader: string, extension: string): string {
  const { dir, name } = posix.parse(suiteFile);
  const prefix = name.toLowerCase() === "suite" ? "" : `${name}.`;
  return posix.join(dir, folder, `${prefix}${encodeURIComponent(grader)}.${extension}`);
}

export function calibrationFile(suiteFile: string, judge: string): string {
  return fileBeside(suiteFile, "calibrations", judge, "json");
}

export function labelsFile(suiteFile: string, judge: string): string {
  return fileBeside(suiteFile, "labels", judge, "jsonl");
}

export function readCalibration(cwd: string, file: string): Calibration | undefined {
  if (!isFile(resolve(cwd, file))) return undefined;
  const read = parseJson(readText(cwd, file));
  const whole =
    isFields(read) &&
    typeof read.snapshot === "string" &&
    typeof read.kappa === "number" &&
    typeof read.answers === "number" &&
    (read.false_pass_rate === null || typeof read.false_pass_rate === "number") &&
    Array.isArray(read.served);
  if (whole) return read as unknown as Calibration;
  throw new InputError("this calibration is damaged", "Run `noflip calibrate` again, or delete the file.", {
    file,
  });
}
