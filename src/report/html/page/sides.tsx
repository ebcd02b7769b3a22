import type { ComponentChildren, VNode } from "preact";

export type Pair<T> = [base: T, head: T];

interface Props {
  heads?: Pair<ComponentChildren>;
  /** Each row stands level across the two sides. */
  rows: Pair<ComponentChildren>[];
  mono?: boolean;
}

/** Base beside head, or above it on a narrow screen. A side with no heading is left out. */
export function Sides({ heads = ["Base", "Head"], rows, mono }: Props): VNode {
  return (
    <div class="sides">
      {([0, 1] as const).map(
        (side) =>
          heads[side] && (
            <div class={side ? "head" : "base"} style={{ gridRow: `1 / span ${rows.length + 1}` }}>
              <div class="side-head">{heads[side]}</div>
              {rows.map((row) => (
                <div class={mono ? "cell mono" : "cell"}>{row[side]}</div>
              ))}
            </div>
          ),
      )}
    </div>
  );
}
