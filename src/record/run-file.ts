import { InputError } from "../errors.js";
import { type Bytes, chunksOf, openBytes, spool } from "../files/bytes.js";
import { MAX_FILE_BYTES } from "../files/read.js";
import { writeAtomically } from "../files/write.js";
import { isFields } from "../values.js";
import { parseStored, writeLines } from "./layout.js";
import { migrate } from "./migrate.js";
import { FORMAT, type Run } from "./run.js";

export const DEFAULT_BASELINE = ".noflip/baseline.json";
export const DEFAULT_RUN = ".noflip/run.json";

const sources = new WeakMap<Run, Bytes>();

/** Its long texts and large values stay on disk, and are read each time that they are asked for. */
export function readRun(cwd: string, file: string): Promise<Run> {
  return openRun(openBytes(cwd, file), file);
}

/** A run that comes as a stream, such as a download. `label` names it in messages. */
export async function receiveRun(
  chunks: AsyncIterable<Uint8Array>,
  label: string,
  maxBytes = Infinity,
): Promise<Run> {
  const bytes = await spool(chunks, maxBytes);
  if (bytes) return openRun(bytes, label, Math.min(maxBytes, MAX_FILE_BYTES));
  throw new InputError(`${label} is larger than the limit of ${maxBytes / 2 ** 20} MiB`, "Run fewer cases.");
}

export function writeRun(cwd: string, file: string, run: Run): void {
  writeAtomically(cwd, file, (write) => writeLines(run, write));
}

/** Passes a run on as it was read, which is far quicker than writing it anew. */
export function copyRun(cwd: string, file: string, run: Run): void {
  const source = sources.get(run);
  if (source) writeAtomically(cwd, file, chunksOf(source));
  else writeRun(cwd, file, run);
}

/** The size of the file that a run was read from. */
export function fileSizeOf(run: Run): number | undefined {
  return sources.get(run)?.size;
}

/** Refuses whatever is not a whole run: a damaged baseline must never read as "no regressions". */
async function openRun(bytes: Bytes, file: string, largestValue = MAX_FILE_BYTES): Promise<Run> {
  const refuse = (problem: string, remedy = "Record it again, or restore the file."): InputError =>
    new InputError(problem, remedy, { file });
  const { run, values } = parseStored(bytes, largestValue) ?? {};
  // A later format may be laid out in a way that cannot be parsed here.
  const format = Number(
    isFields(run) ? run.format : /^\{"format":(\d+)/.exec(String(bytes.read(0, 20)))?.[1],
  );
  if (format > FORMAT)
    throw refuse(`this run has format ${format}, and this release reads up to ${FORMAT}`, "Upgrade noflip.");
  if (!isFields(run)) throw refuse("this is not a stored run: its JSON is damaged or cut short");
  migrate(run);
  const { validateRun } = await import("./validators.js");
  const isRun = (value: unknown): value is Run =>
    values ? values.withBlankTexts(() => validateRun(value)) : validateRun(value);
  if (!isRun(run)) {
    const [error] = validateRun.errors ?? [];
    throw refuse(`this is not a whole stored run: ${error?.instancePath || "it"} ${error?.message}`);
  }
  const partial = run.shard || run.filter || run.gaps;
  for (const { name, size, cases } of partial ? [] : run.suites) {
    const held = new Set(cases.map(({ id }) => id)).size;
    if (held !== size || cases.length !== size)
      throw refuse(`suite ${name} holds ${held} of its ${size} cases`);
  }
  sources.set(run, bytes);
  return run;
}

export function refuseFiltered(baseline: Run | undefined, file?: string): void {
  if (!baseline?.filter) return;
  throw new InputError(
    "a filtered run is never a baseline",
    "Record one with `noflip baseline`.",
    file ? { file } : undefined,
  );
}
