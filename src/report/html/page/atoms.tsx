import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { clip, count } from "../../../text.js";
import { pretty } from "./format.js";

/** A verdict, a change or a status. The word says it, and the colour only repeats it. */
export function Badge({ kind }: { kind: string }): VNode {
  return <span class={`badge tone-${kind}`}>{kind}</span>;
}

/** One of the gate's sentences, whose commands and keys are in backticks. */
export function Prose({ text }: { text: string }): VNode {
  return <>{text.split(/`([^`]+)`/).map((piece, at) => (at % 2 ? <code>{piece}</code> : piece))}</>;
}

/** Any value, as text. A long one is cut until it is asked for, since laying out megabytes stalls a browser. */
export function Text({ value, most = 2000 }: { value: unknown; most?: number }): VNode {
  const [whole, setWhole] = useState(false);
  const text = pretty(value);
  return (
    <div class={typeof value === "string" ? "text" : "text mono"} dir="auto">
      {text === "" ? <i class="muted">empty</i> : whole ? text : clip(text, most)}
      {!whole && text.length > most && (
        <button type="button" class="more" onClick={() => setWhole(true)}>
          Show all {count(text.length)} characters
        </button>
      )}
    </div>
  );
}

/** Names with their values. Those that have no value are left out. */
export function Facts({ of }: { of: Record<string, ComponentChildren> }): VNode | null {
  const known = Object.entries(of).filter(([, value]) => value !== undefined && value !== false);
  if (known.length === 0) return null;
  return (
    <dl class="facts">
      {known.map(([name, value]) => (
        <>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </>
      ))}
    </dl>
  );
}

/** For `Facts`: the value as text, if there is one. */
export function textOf(value: unknown): VNode | undefined {
  return value === undefined ? undefined : <Text value={value} />;
}

interface SectionProps {
  title: ComponentChildren;
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Section({ title, tools, children }: SectionProps): VNode {
  return (
    <section class="section">
      <div class="section-head">
        <h3>{title}</h3>
        {tools}
      </div>
      {children}
    </section>
  );
}

/** Its content is drawn only once it is opened. */
export function Fold({ title, children }: Omit<SectionProps, "tools">): VNode {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {open && children}
    </details>
  );
}

export function Table({ columns, children }: { columns: string[]; children: ComponentChildren }): VNode {
  return (
    <table>
      <thead>
        <tr>
          {columns.map((column) => (
            <th scope="col">{column}</th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

export function Copy({ text, label }: { text: string; label: string }): VNode {
  const [said, say] = useState<string>();
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      say("Copied");
    } catch {
      say("The browser refused");
    }
    setTimeout(() => say(undefined), 1500);
  };
  return (
    <button type="button" aria-live="polite" onClick={() => void copy()}>
      {said ?? label}
    </button>
  );
}
