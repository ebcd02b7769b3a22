import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import { codeOf } from "../errors.js";
import type { Env } from "../host.js";
import { TargetFailure, TransientError, TrialError } from "./faults.js";

export const MAX_REPLY_BYTES = 8 * 2 ** 20;
/** EX_TEMPFAIL: the program says that the fault is not its own. */
const TEMPORARY_EXIT = 75;
const STDERR_KEPT = 1500;

export interface Program {
  argv: readonly string[];
  cwd: string;
  env: Env;
}

export interface Child {
  process: ChildProcessWithoutNullStreams;
  /** Settles, and never rejects, once it has gone: with `undefined` after exit 0, or else with what went wrong. */
  ended: Promise<Error | undefined>;
  /** Stops it and everything that it started. */
  kill(): void;
}

const running = new Set<Child>();
process.on("exit", () => {
  for (const child of running) child.kill();
});

/** Starts a program in a process group of its own, so that nothing it starts is left behind. */
export function startProcess({ argv: [command = "", ...args], cwd, env }: Program): Child {
  const windows = process.platform === "win32";
  const spawned = spawn(command, args, { cwd, env, detached: !windows, windowsHide: true });
  let stderr = "";
  spawned.stderr.setEncoding("utf8").on("data", (text: string) => {
    stderr = lastLines(stderr + text);
  });
  // A program is free not to read its input.
  spawned.stdin.on("error", () => {});
  const kill = (): void => {
    if (!running.delete(child) || spawned.pid === undefined) return;
    try {
      if (windows) spawnSync("taskkill", ["/pid", String(spawned.pid), "/t", "/f"]);
      else process.kill(-spawned.pid, "SIGKILL");
    } catch {
      // The whole group has already gone.
    }
  };
  const ended = new Promise<Error | undefined>((resolve) => {
    spawned.on("error", (error) => resolve(startError(command, error)));
    spawned.on("close", (code, signal) => resolve(exitError(code, signal, stderr.trim())));
    spawned.on("exit", () => {
      kill();
      // Something that left the group may still hold the pipes open.
      setTimeout(() => [spawned.stdout, spawned.stderr].map((pipe) => pipe.destroy()), 2000).unref();
    });
  });
  const child: Child = { process: spawned, ended, kill };
  running.add(child);
  return child;
}

/** Runs a program to its end and gives its stdout. When `signal` aborts, it is stopped and the reason is thrown. */
export async function runProcess(program: Program, stdin: string, signal: AbortSignal): Promise<string> {
  const child = startProcess(program);
  signal.addEventListener("abort", () => child.kill());
  const chunks: Buffer[] = [];
  let bytes = 0;
  child.process.stdout.on("data", (chunk: Buffer) => {
    bytes += chunk.length;
    if (bytes > MAX_REPLY_BYTES) child.kill();
    else chunks.push(chunk);
  });
  child.process.stdin.end(stdin);
  const error = await child.ended;
  signal.throwIfAborted();
  if (bytes > MAX_REPLY_BYTES) throw floodFailure();
  if (error) throw error;
  return Buffer.concat(chunks).toString();
}

export function floodFailure(): TargetFailure {
  return new TargetFailure(`wrote more than the limit of ${MAX_REPLY_BYTES / 2 ** 20} MiB for one reply`);
}

/** Cuts between words, so that half a secret cannot slip past redaction. */
function lastLines(text: string): string {
  return text.length > STDERR_KEPT ? text.slice(-STDERR_KEPT).replace(/^\S*/, "…") : text;
}

function startError(command: string, error: Error): TrialError {
  const why = { ENOENT: "there is no such program", EACCES: "it is not executable" }[codeOf(error) ?? ""];
  return why
    ? new TrialError(`cannot start ${command}: ${why}`)
    : new TransientError(`cannot start ${command}: ${error.message}`, { tries: 4 });
}

function exitError(code: number | null, signal: string | null, stderr: string): Error | undefined {
  if (code === 0) return undefined;
  const message = `${signal ? `was killed by ${signal}` : `exited with code ${code}`}${stderr ? `: ${stderr}` : ""}`;
  return code === TEMPORARY_EXIT ? new TransientError(message, { tries: 4 }) : new TargetFailure(message);
}
