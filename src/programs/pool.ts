import { availableParallelism } from "node:os";
import { TransientError } from "../exec/faults.js";
import type { Services } from "../exec/services.js";
import type { Inlet } from "../providers/relay/inlet.js";
import { sum } from "../values.js";
import { type ExchangeOptions, exchangeWith } from "./exchange.js";

/** A program that answers within this time is served sooner by a process that is busy than by a new one. */
const QUICK_MS = 5;
/** How many replies show a program's pace. Its first ones are slow, as are some on a busy machine. */
const RECENT = 200;
/** The longest that a call waits for a busy process before it starts another, unless starting takes longer. */
const WAIT_MS = 250;
/** A replay that is quicker than this waits for no tool, so its queue is only a lack of cores. */
const BUSY_MS = 25;
const BROKEN_MS = 2000;

/** A long-lived process. */
export interface Member {
  /** Whether it can take no more requests. */
  gone: boolean;
  replies: number;
  inlet?: Inlet;
  close(): Promise<unknown>;
}

/** Long-lived processes of one program. Each has one request at a time, so a crash or a call is one case's alone. */
export class Pool<M extends Member> {
  private readonly all = new Set<M>();
  private readonly idle: M[] = [];
  private readonly waiting = new Set<(free?: M) => void>();
  /** What has never started will not for the next case either, and a thousand tries take minutes. */
  private broken?: { fault: unknown; until: number };
  private starting = 0;
  private startMs = 0;
  /** The times that loaded processes took of late, and when one last answered. */
  private readonly recent: number[] = [];
  private repliedAt = -Infinity;
  /** The first process loads alone. It fills the caches that the others read, and is often all that is needed. */
  private first?: Promise<unknown>;

  constructor(
    private readonly services: Services,
    /** Gives a new process, ready for requests. */
    private readonly start: (signal: AbortSignal) => Promise<M>,
    private most = Infinity,
  ) {
    services.onClose(() => Promise.all([...this.all].map((each) => each.close())));
  }

  /** Lends a process to `work`, as one call: queued, timed and retried like any other. */
  async call<T>(options: ExchangeOptions, work: (lent: M, signal: AbortSignal) => Promise<T>): Promise<T> {
    const { services } = this;
    const { session, recording } = options;
    const acquire = (signal: AbortSignal): Promise<M> => this.acquire(signal, recording?.replaying === true);
    let lent = (await session?.hold(
      () => acquire(services.calls.signal),
      (member) => this.release(member),
    )) as M;
    const held = { inlet: () => lent.inlet, work: (signal: AbortSignal) => work(lent, signal) };
    if (session) return exchangeWith(held, options, services);
    let warmSince: number | undefined;
    const ready = async (signal: AbortSignal): Promise<void> => {
      lent = await acquire(signal);
      warmSince = lent.replies > 0 ? performance.now() : undefined;
    };
    const done = (): void => {
      if (warmSince) this.noteReply(performance.now() - warmSince);
      this.release(lent);
    };
    return exchangeWith({ ...held, ready, done }, options, services);
  }

  private noteReply(ms: number): void {
    if (this.recent.push(ms) > RECENT) this.recent.shift();
    this.repliedAt = performance.now();
  }

  /** Whether the time that replies took beyond `quickMs` would have paid for starting another process. */
  private isSlowerThan(quickMs: number): boolean {
    return sum(this.recent) - quickMs * this.recent.length > this.startMs;
  }

  private isBusy(): boolean {
    return performance.now() - this.repliedAt < WAIT_MS && !this.isSlowerThan(BUSY_MS);
  }

  /** A replay waits for no model, so more processes than cores would only load the program more often. */
  private async acquire(signal: AbortSignal, replaying: boolean): Promise<M> {
    if (this.first) await this.first;
    for (;;) {
      let free = this.idle.pop();
      while (free?.gone) free = this.idle.pop();
      const size = this.size();
      const enough = replaying && size >= availableParallelism();
      if (!free && size > 0 && (size >= this.most || enough || !this.isSlowerThan(QUICK_MS)))
        free = await this.nextFree(replaying ? Math.max(WAIT_MS, this.startMs) : WAIT_MS);
      if (free && !free.gone) return free;
      signal.throwIfAborted();
      if (this.size() >= this.most || (replaying && this.starting > 0) || (enough && this.isBusy())) continue;
      try {
        return await this.add(signal);
      } catch (fault) {
        // A program that locks a file runs once, and is not broken for that.
        const running = this.size() - this.starting;
        if (running === 0 || signal.aborted) throw fault;
        this.most = running;
      }
    }
  }

  private async add(signal: AbortSignal): Promise<M> {
    const started = performance.now();
    if (this.broken && started < this.broken.until) throw this.broken.fault;
    this.starting++;
    try {
      const starting = this.start(signal);
      this.first ??= starting.catch(() => {});
      const fresh = await starting;
      this.all.add(fresh);
      this.startMs = performance.now() - started;
      return fresh;
    } catch (fault) {
      // Not for ever, since a crash is rerun after a wait to see whether it has passed.
      const until = performance.now() + Math.max(BROKEN_MS, 5 * (performance.now() - started));
      if (this.startMs === 0 && !signal.aborted && !(fault instanceof TransientError))
        this.broken = { fault, until };
      throw fault;
    } finally {
      this.starting--;
    }
  }

  private size(): number {
    for (const each of this.all) {
      if (each.gone && this.all.delete(each)) each.inlet?.close();
    }
    return this.all.size + this.starting;
  }

  private nextFree(waitMs: number): Promise<M | undefined> {
    return new Promise((resolve) => {
      const wake = (free?: M): void => {
        clearTimeout(timer);
        this.waiting.delete(wake);
        resolve(free);
      };
      const timer = setTimeout(wake, waitMs);
      this.waiting.add(wake);
    });
  }

  private release(lent: M): void {
    const [wake] = this.waiting;
    if (wake) wake(lent);
    else if (!lent.gone) this.idle.push(lent);
  }
}
