import { relative, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { watch as watchFiles } from "chokidar";
import { messageOf } from "../errors.js";
import { EXIT_CODES } from "../gate/comparison.js";
import type { Host } from "../host.js";
import { inert } from "../report/inert.js";
import { isLive } from "../report/terminal/style.js";
import { listSome } from "../text.js";
import { explainCrash } from "./crash.js";

/** An editor saves in several steps, and a branch is checked out file by file. */
const SETTLE_MS = 100;
/** Files' times come from a coarser clock than ours. */
const SLACK_MS = 30;
/** What a run causes may be written after it ends, as by `tee`. */
const AFTERMATH_MS = 250;

const NOT_SOURCES =
  /(^|[\\/])(\.git|\.noflip|node_modules|__pycache__|\.?venv|\.\w+_cache|\.cache|\.idea|\.DS_Store|\.#.*)($|[\\/])|(~|\.sw[a-p]|\.tmp)$/;

/** Calls `once` now and after every change, until interrupted. `written` are files that `once` itself writes. */
export async function watch(once: () => Promise<number>, written: string[], host: Host): Promise<number> {
  const changes = new Changes();
  const say = (text: string): void => {
    host.stderr.write(`${inert(text)}\n`);
    changes.wrote();
  };
  const outputs = new Set(written.map((file) => resolve(host.cwd, file)));
  const watcher = watchFiles(host.cwd, {
    ignoreInitial: true,
    alwaysStat: true,
    followSymlinks: false,
    ignorePermissionErrors: true,
    ignored: (path) => outputs.has(resolve(path)) || NOT_SOURCES.test(relative(host.cwd, path)),
  });
  watcher.once("error", (error) => say(`Some files cannot be watched: ${messageOf(error)}`));
  watcher.on("error", () => {});
  watcher.on("all", (event, path, stats) => {
    const file = relative(host.cwd, path);
    if (event.endsWith("Dir") || changes.note(file, event, stats?.ctimeMs ?? Date.now()) !== "learnt") return;
    say(`${file} changes whenever the suites run, so only a change between runs starts another.`);
  });
  await new Promise<void>((ready) => watcher.once("ready", ready));

  let code = EXIT_CODES.undecided;
  while (!host.signal.aborted) {
    const files = changes.begin();
    if (files.length > 0)
      say(`${isLive(host.stderr, host.env) ? `${"─".repeat(40)}\n` : ""}Changed: ${listSome(files)}`);
    code = await once().catch((error: unknown) => {
      const crash = explainCrash(error, host);
      say(crash.message);
      return crash.code;
    });
    changes.end();
    if (!host.signal.aborted) say("Watching for changes. Ctrl-C stops.");
    do await sleep(SETTLE_MS);
    while (!changes.settled() && !host.signal.aborted);
  }
  await watcher.close();
  return code;
}

/**
 * Tells a person's edits from what the target writes, since a loop would spend money without end. During a run,
 * a new file is the target's. So is an old one that changes again in the run that its own change started.
 */
class Changes {
  private readonly pending = new Set<string>();
  private readonly targets = new Set<string>();
  /** Since the last change between runs: the run during which each file first changed. */
  private readonly suspects = new Map<string, number>();
  private run = { number: 0, from: 0, until: 0 };
  private lastNoted = 0;

  begin(): string[] {
    this.run = { number: this.run.number + 1, from: Date.now() - SLACK_MS, until: Infinity };
    const files = [...this.pending];
    this.pending.clear();
    return files;
  }

  end(): void {
    this.run.until = Date.now() + AFTERMATH_MS;
  }

  /** Our own messages may be going to a file in the folder. */
  wrote(): void {
    if (this.run.until !== Infinity) this.end();
  }

  settled(): boolean {
    return this.pending.size > 0 && Date.now() - this.lastNoted >= SETTLE_MS;
  }

  note(file: string, event: string, time: number): "learnt" | undefined {
    const during = time <= this.run.until;
    if (during && event === "add") this.targets.add(file);
    if (this.targets.has(file) && (during || event === "unlink")) return undefined;
    if (!during) {
      this.targets.delete(file);
      this.suspects.clear();
    } else if (time < this.run.from) {
      return undefined;
    } else if ((this.suspects.get(file) ?? Infinity) < this.run.number) {
      this.targets.add(file);
      return "learnt";
    } else this.suspects.set(file, this.run.number);
    this.pending.add(file);
    this.lastNoted = Date.now();
    return undefined;
  }
}
