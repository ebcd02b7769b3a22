import type { ComponentChildren, VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { clip, count, plural } from "../../../text.js";
import { Table } from "./atoms.js";
import { canonical, fieldChanges, type Hunk, hunksOf, type Piece, structureOf } from "./diff.js";
import { type Pair, Sides } from "./sides.js";

const CONTEXT_LINES = 4;
const MOST_FIELDS = 20;
/** More than this is laid out only on request. */
const MOST_CHARACTERS = 50_000;

interface Props {
  before: string;
  after: string;
  heads?: Pair<ComponentChildren>;
  /** Compare the texts as they are, even where both are JSON. */
  asWords?: boolean;
  /** A last row, under the texts. */
  foot?: Pair<ComponentChildren>;
}

/** Two texts side by side with their changed words marked; by structure where both are JSON. */
export function Diff({ before, after, heads, asWords, foot }: Props): VNode {
  const [whole, setWhole] = useState(false);
  const { hunks, values, cut } = useMemo(() => {
    const [a, b] = asWords ? [] : [structureOf(before), structureOf(after)];
    const values: Pair<object> | undefined = a && b && [a, b];
    const texts = values?.map(canonical) ?? [before, after];
    const [left = "", right = ""] = whole ? texts : texts.map((text) => clip(text, MOST_CHARACTERS));
    return { hunks: hunksOf(left, right), values, cut: texts.some((text) => text.length > MOST_CHARACTERS) };
  }, [before, after, asWords, whole]);
  const unfold = whole || hunks.length === 1 ? undefined : () => setWhole(true);
  const rows = hunks.map((hunk) => cellsOf(hunk, unfold));
  return (
    <>
      <Sides heads={heads} rows={foot ? [...rows, foot] : rows} mono={values !== undefined} />
      {cut && !whole && (
        <button type="button" class="more" onClick={() => setWhole(true)}>
          Only the first {count(MOST_CHARACTERS)} characters are compared. Compare all
        </button>
      )}
      {values && before !== after && <Fields values={values} />}
    </>
  );
}

function cellsOf({ changed, before, after }: Hunk, unfold: (() => void) | undefined): Pair<VNode> {
  if (changed) return [<Marked pieces={before} as="del" />, <Marked pieces={after} as="ins" />];
  const lines = (before[0]?.text ?? "").split(/(?<=\n)/);
  const hidden = lines.length - 2 * CONTEXT_LINES;
  const cell = (): VNode => (
    <div class="text" dir="auto">
      {unfold && hidden > 2 ? (
        <>
          {lines.slice(0, CONTEXT_LINES).join("")}
          <button type="button" class="more" onClick={unfold}>
            Show {plural(hidden, "unchanged line")}
          </button>
          {lines.slice(-CONTEXT_LINES).join("")}
        </>
      ) : (
        lines.join("")
      )}
    </div>
  );
  return [cell(), cell()];
}

function Marked({ pieces, as: Mark }: { pieces: Piece[]; as: "del" | "ins" }): VNode | null {
  if (pieces.length === 0) return null;
  return (
    <div class="text changed" dir="auto">
      {pieces.map(({ text, changed }) => (changed ? <Mark>{text}</Mark> : text))}
    </div>
  );
}

function Fields({ values }: { values: Pair<object> }): VNode {
  const changes = useMemo(() => fieldChanges(...values), [values]);
  if (changes.length === 0) return <p class="muted">The same JSON, written differently.</p>;
  const show = (value: unknown): VNode =>
    value === undefined ? <i class="muted">absent</i> : <code>{clip(JSON.stringify(value), 200)}</code>;
  return (
    <>
      <Table columns={["Changed field", "Base", "Head"]}>
        {changes.slice(0, MOST_FIELDS).map(({ path, before, after }) => (
          <tr>
            <th scope="row">
              <code>{path}</code>
            </th>
            <td>{show(before)}</td>
            <td>{show(after)}</td>
          </tr>
        ))}
      </Table>
      {changes.length > MOST_FIELDS && <p class="muted">And {count(changes.length - MOST_FIELDS)} more.</p>}
    </>
  );
}
