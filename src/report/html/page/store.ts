import type { Trial } from "../../../record/trial.js";
import { remember } from "../../../values.js";
import type { Detail, Row, SuiteSummary, Summary } from "../data.js";

export const summary = JSON.parse(document.getElementById("summary")?.textContent ?? "") as Summary;

const batches = new Map<number, Promise<Detail[]>>();
const parsed = new Promise((done) => document.addEventListener("DOMContentLoaded", done));

export function suiteOf(row: Row): SuiteSummary {
  return summary.suites[row.suite] as SuiteSummary;
}

export function beforeOf({ before, past }: Detail): Trial | undefined {
  return typeof before === "number" ? past?.[before] : before;
}

export async function loadDetail(row: Row): Promise<Detail> {
  const index = summary.rows.indexOf(row);
  const batch = summary.starts.findLastIndex((start) => start <= index);
  return (await loadBatch(batch))[index - (summary.starts[batch] ?? 0)] as Detail;
}

export function loadBatch(batch: number): Promise<Detail[]> {
  return remember(batches, batch, async () => {
    const find = (): HTMLElement | null => document.getElementById(`details-${batch}`);
    // An element is whole only once the parser has gone past it.
    if (!find()?.nextSibling) await parsed;
    const element = find();
    if (!element?.nextSibling) throw new Error("the file is cut short");
    const text = element.textContent;
    return (
      element.getAttribute("type") === "application/json" ? JSON.parse(text) : inflate(text)
    ) as Detail[];
  });
}

function inflate(base64: string): Promise<unknown> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}
