import * as fs from "node:fs";
import { dirname, resolve } from "node:path";
import { isFile } from "../files/read.js";
import { writeError } from "../files/write.js";
import type { Trial } from "../record/trial.js";
import { parseJson } from "../values.js";

/** Which trial: a case's own, a stored answer graded again, or a check of its judges. */
export type Slot = [suite: string, id: string, kind: "draw" | "regrade" | "recheck", index: number];

/**
 * Each finished trial, appended as it finishes, so that `--resume` need not pay for it again. The first line
 * is a fingerprint of everything that the trials depend on; a journal with another is never used.
 */
export class Journal {
  private readonly trials = new Map<string, Trial>();
  private descriptor?: number;
  private readonly path: string;

  constructor(
    cwd: string,
    private readonly file: string,
    private readonly identity: string,
  ) {
    this.path = resolve(cwd, file);
  }

  /** Takes up an earlier journal, and says how many trials it had; `undefined` if it is of another run. */
  resume(): number | undefined {
    if (!isFile(this.path)) return 0;
    const [header, ...lines] = fs.readFileSync(this.path, "utf8").split("\n");
    if (header !== this.identity) return undefined;
    for (const line of lines) {
      // A line that a kill cut short is not JSON, and is passed over.
      const entry = parseJson(line) as [Slot, Trial] | undefined;
      if (entry) this.trials.set(JSON.stringify(entry[0]), entry[1]);
    }
    return this.trials.size;
  }

  find(slot: Slot): Trial | undefined {
    return this.trials.size > 0 ? this.trials.get(JSON.stringify(slot)) : undefined;
  }

  /** The trial from the journal, or else a new one, which joins it. An error does not: it is worth another try. */
  async once(slot: Slot, make: () => Trial | Promise<Trial>): Promise<Trial> {
    const earlier = this.find(slot);
    if (earlier) return earlier;
    const trial = await make();
    if (trial.status !== "error") this.add(slot, trial);
    return trial;
  }

  private add(slot: Slot, trial: Trial): void {
    try {
      fs.writeFileSync((this.descriptor ??= this.open()), `\n${JSON.stringify([slot, trial])}`);
    } catch (error) {
      throw writeError(this.file, error);
    }
  }

  close(keep: boolean): void {
    if (this.descriptor !== undefined) fs.closeSync(this.descriptor);
    if (!keep) fs.rmSync(this.path, { force: true });
  }

  private open(): number {
    if (this.trials.size > 0) return fs.openSync(this.path, "a");
    fs.mkdirSync(dirname(this.path), { recursive: true });
    const descriptor = fs.openSync(this.path, "w");
    fs.writeFileSync(descriptor, this.identity);
    return descriptor;
  }
}
