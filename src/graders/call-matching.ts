import type { ToolCall } from "../record/answer.js";
import { type Fields, hasSubset } from "../values.js";

export interface CallPattern {
  name: string;
  /** Arguments that the call must have. It may have more. */
  args?: Fields;
}

export interface WantedCall extends CallPattern {
  /**
   * Exactly this many such calls. Default: one, and more are allowed unless the tool is under `only`.
   * @asType integer
   * @minimum 0
   * @maximum 10000
   */
  times?: number;
}

export interface Matching {
  /** The wanted calls that were made too seldom, and how often they were. */
  short: { wanted: WantedCall; made: number }[];
  /** The calls that stand for none of the wanted ones. */
  spare: ToolCall[];
}

export function fits(call: ToolCall, { name, args }: CallPattern): boolean {
  return call.name === name && (args === undefined || hasSubset(call.args ?? {}, args));
}

/**
 * A maximum matching, by augmenting paths: a loose entry must not keep the one call that a stricter entry needs.
 * A call once placed stays placed, so the `counted` calls, which may not be left over, go first.
 */
export function matchCalls(calls: ToolCall[], wanted: WantedCall[], counted: Set<ToolCall>): Matching {
  const entries = wanted.map((each) => ({ wanted: each, taken: [] as ToolCall[] }));
  const options = new Map(calls.map((call) => [call, entries.filter((entry) => fits(call, entry.wanted))]));
  const place = (call: ToolCall, tried: Set<unknown>): boolean =>
    (options.get(call) ?? []).some((entry) => {
      if (tried.has(entry)) return false;
      tried.add(entry);
      const { taken } = entry;
      const seat =
        taken.length < (entry.wanted.times ?? 1)
          ? taken.length
          : taken.findIndex((other) => place(other, tried));
      if (seat >= 0) taken[seat] = call;
      return seat >= 0;
    });
  const spare = calls
    .toSorted((a, b) => Number(counted.has(b)) - Number(counted.has(a)))
    .filter((call) => !place(call, new Set()));
  const short = entries
    .map((entry) => ({ wanted: entry.wanted, made: entry.taken.length }))
    .filter(({ wanted, made }) => made < (wanted.times ?? 1));
  return { short, spare };
}

/** Whether the wanted calls occur in their order, passing over no `counted` call. */
export function inOrder(calls: ToolCall[], wanted: WantedCall[], counted: Set<ToolCall>): boolean {
  const steps = wanted.flatMap((each) => Array.from({ length: each.times ?? 1 }, () => each));
  let reached = new Set([0]);
  for (const call of calls) {
    const next = new Set(counted.has(call) ? [] : reached);
    for (const done of reached) {
      const step = steps[done];
      if (step && fits(call, step)) next.add(done + 1);
    }
    reached = next;
  }
  return reached.has(steps.length);
}
