import { diffArrays } from "diff";
import type { ComponentChildren, VNode } from "preact";
import type { Answer, Document } from "../../../record/answer.js";
import { Section, Text } from "./atoms.js";
import { canonical } from "./diff.js";
import { Diff } from "./diff-view.js";
import { type Pair, Sides } from "./sides.js";
import { Call, Transcript } from "./transcript.js";

/** What the target did on its way to the output: calls, documents, final state and the whole conversation. */
export function Traces({ before, after }: { before?: Answer; after?: Answer }): VNode {
  const heads: Pair<ComponentChildren> = [before && "Base", after && "Head"];
  const both = <T,>(pick: (answer?: Answer) => T): Pair<T> => [pick(before), pick(after)];
  const has = (pick: (answer?: Answer) => unknown): boolean => both(pick).some(Boolean);
  return (
    <>
      <Matched
        title="Tool calls"
        heads={heads}
        items={both((answer) => answer?.tool_calls ?? [])}
        identify={({ name, args }) => canonical([name, args])}
        draw={(call) => <Call call={call} />}
      />
      <Matched
        title="Retrieved documents"
        heads={heads}
        items={both((answer) => answer?.retrieved ?? [])}
        identify={({ id, text }) => canonical([id, text])}
        draw={(document) => <Retrieved document={document} />}
      />
      {has((answer) => answer?.state !== undefined) && (
        <Section title="Final state">
          {before && after ? (
            <Diff before={canonical(before.state)} after={canonical(after.state)} />
          ) : (
            <Sides heads={heads} rows={[both((answer) => <Text value={answer?.state} />)]} />
          )}
        </Section>
      )}
      {has((answer) => answer?.messages?.length) && (
        <Section title="Transcript">
          <Sides heads={heads} rows={[both((answer) => <Transcript messages={answer?.messages ?? []} />)]} />
        </Section>
      )}
    </>
  );
}

interface MatchedProps<T> {
  title: string;
  heads: Pair<ComponentChildren>;
  items: Pair<T[]>;
  identify: (item: T) => string;
  draw: (item: T) => VNode;
}

/** Two lists in their own order, with equal items level and the others marked. */
function Matched<T>({ title, heads, items, identify, draw }: MatchedProps<T>): VNode | null {
  if (items.every((side) => side.length === 0)) return null;
  const [base, head] = [[...items[0]], [...items[1]]];
  const cell = (some: T[], only?: string): VNode[] =>
    some.map((item) => (
      <div class={only ? "item changed" : "item"}>
        {only && <span class="only">only in {only}</span>}
        {draw(item)}
      </div>
    ));
  const changes = diffArrays(base.map(identify), head.map(identify), { timeout: 200 }) ?? [
    { count: Infinity, removed: true, added: false },
    { count: Infinity, removed: false, added: true },
  ];
  const rows: Pair<ComponentChildren>[] = [];
  for (const [at, { count, added, removed }] of changes.entries()) {
    const left = added ? [] : cell(base.splice(0, count), removed && heads[1] ? "base" : undefined);
    const right = removed ? [] : cell(head.splice(0, count), added && heads[0] ? "head" : undefined);
    const replaced = added && changes[at - 1]?.removed ? rows.pop()?.[0] : undefined;
    rows.push([replaced ?? left, right]);
  }
  const none = (side: 0 | 1): ComponentChildren => items[side].length === 0 && <p class="item muted">None</p>;
  return (
    <Section title={title}>
      <Sides heads={heads} rows={rows.map(([left, right]) => [none(0) || left, none(1) || right])} />
    </Section>
  );
}

function Retrieved({ document: { id, text } }: { document: Document }): VNode {
  return (
    <>
      <b class="mono">{id}</b>
      {text !== undefined && <Text value={text} most={300} />}
    </>
  );
}
