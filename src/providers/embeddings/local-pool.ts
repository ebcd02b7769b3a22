import { type ChildProcess, fork } from "node:child_process";
import { availableParallelism } from "node:os";
import { messageOf } from "../../errors.js";
import { TrialError } from "../../exec/faults.js";
import type { Services } from "../../exec/services.js";
import { shippedFile } from "../../files/shipped.js";
import { remember } from "../../values.js";

/** Each holds its own copy of the model. */
const MOST_WORKERS = Math.min(4, availableParallelism());
/** A worker takes as long to start as this many tokens take to embed. */
const TOKENS_WORTH_A_WORKER = 2000;
/** Larger batches are no faster. */
const BATCH_TOKENS = 384;
/**
 * V8 can run 128-bit WebAssembly on 256-bit registers, which nearly halves the time. The flag is experimental, so it
 * is set only for the model and the V8 (Node 24's) on which a test finds that it changes no bit of a vector.
 */
const CAN_WIDEN = process.arch === "x64" && process.versions.v8.startsWith("13.6.");

interface Waiting {
  ids: number[];
  resolve: (vector: Float64Array) => void;
  reject: (error: unknown) => void;
}

/**
 * Processes that run one ONNX model. More start only while work is piling up. Only texts of one length share a
 * batch: with no padding, each gets the very vector that it would get alone.
 */
export class ModelPool {
  /** Each worker, with the batch that it has. */
  private readonly workers = new Map<ChildProcess, Waiting[]>();
  /** By their number of tokens. */
  private readonly queues = new Map<number, Waiting[]>();
  private tokens = 0;
  private fault?: unknown;

  constructor(
    private readonly file: string,
    /** Another model gets no batches: a quantised one scales a batch as a whole, so a score would depend on others. */
    private readonly isDefault: boolean,
    services: Services,
  ) {
    const { signal } = services.calls;
    if (signal.aborted) this.fault = signal.reason;
    signal.addEventListener("abort", () => this.fail(signal.reason));
    services.onClose(async () => {
      for (const worker of this.workers.keys()) worker.kill("SIGKILL");
    });
  }

  embed(ids: number[]): Promise<Float64Array> {
    return new Promise((resolve, reject) => {
      if (this.fault) throw this.fault;
      remember(this.queues, ids.length, () => []).push({ ids, resolve, reject });
      this.tokens += ids.length;
      const { size } = this.workers;
      if (size < MOST_WORKERS && this.tokens > size * TOKENS_WORTH_A_WORKER) this.start();
      for (const [worker, batch] of this.workers) if (batch.length === 0) this.feed(worker);
    });
  }

  private start(): void {
    const wide = this.isDefault && CAN_WIDEN;
    const worker = fork(shippedFile(import.meta.url, "local-worker.js"), [this.file, wide ? "wide" : ""], {
      execArgv: wide ? ["--experimental-wasm-revectorize"] : [],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      // Or Ctrl-C would reach it first, and its end would be stored as a trial's error.
      detached: process.platform !== "win32",
    });
    const fail = (why: unknown): void =>
      this.fail(new TrialError(`cannot run ${this.file}: ${messageOf(why)}`));
    this.workers.set(worker, []);
    worker.on("message", (reply: Float64Array[] | string) => {
      if (typeof reply === "string") return fail(reply);
      // Copied, since the vectors of a message share its buffer.
      for (const [at, vector] of reply.entries()) this.workers.get(worker)?.[at]?.resolve(vector.slice());
      this.feed(worker);
    });
    worker.on("error", fail).on("exit", (code, signal) => fail(`its process ended with ${signal ?? code}`));
  }

  /** The lengths take turns, so that no text waits for ever. */
  private feed(worker: ChildProcess): void {
    const [[length, queue] = [1, []]] = this.queues;
    const batch = queue.splice(0, this.isDefault ? Math.max(1, BATCH_TOKENS / length) : 1);
    this.queues.delete(length);
    if (queue.length > 0) this.queues.set(length, queue);
    this.workers.set(worker, batch);
    this.tokens -= batch.length * length;
    if (batch.length > 0) worker.send(batch.map(({ ids }) => ids));
  }

  private fail(fault: unknown): void {
    this.fault ??= fault;
    for (const { reject } of [...this.workers.values(), ...this.queues.values()].flat()) reject(fault);
    this.queues.clear();
  }
}
