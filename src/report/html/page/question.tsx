import type { VNode } from "preact";
import type { Message } from "../../../record/answer.js";
import { isFields } from "../../../values.js";
import type { Detail } from "../data.js";
import { Facts, textOf } from "./atoms.js";
import { Diff } from "./diff-view.js";
import { pretty } from "./format.js";
import { Transcript } from "./transcript.js";

/** What was asked and what is expected. Whatever was edited since the baseline is shown as a diff. */
export function QuestionFacts({ detail: { record, was = record } }: { detail: Detail }): VNode {
  const show = (key: "input" | "vars" | "expected"): VNode | undefined => {
    const [before, after] = [pretty(was[key]), pretty(record[key])];
    if (before !== after) return <Diff before={before} after={after} />;
    const value = record[key] ?? undefined;
    return isChat(value) ? <Transcript messages={value} /> : textOf(flat(value));
  };
  const context = Object.entries(record.context ?? {}).map(([path]) => path);
  return (
    <Facts
      of={{
        Input: !record.members && show("input"),
        Members: textOf(record.members?.join(", ")),
        Vars: show("vars"),
        Context: context.length > 0 && <code>{context.join(", ")}</code>,
        Expected: show("expected"),
      }}
    />
  );
}

/** A small object reads better as a line for each key than as indented JSON. */
function flat(value: unknown): unknown {
  if (!isFields(value)) return value;
  const lines = Object.entries(value).map(
    ([key, item]) => `${key}: ${typeof item === "string" ? item : JSON.stringify(item)}`,
  );
  return lines.length > 0 ? lines.join("\n") : undefined;
}

function isChat(value: unknown): value is Message[] {
  const isTurn = (turn: unknown): boolean =>
    isFields(turn) &&
    typeof turn.role === "string" &&
    typeof turn.content === "string" &&
    Object.keys(turn).length === 2;
  return Array.isArray(value) && value.length > 0 && value.every(isTurn);
}
