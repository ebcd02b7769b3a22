import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { CaseComparison, Comparison } from "../../gate/comparison.js";
import { completed, historyOf } from "../../gate/history.js";
import type { CaseRun } from "../../record/run.js";
import type { Trial } from "../../record/trial.js";
import { failureKind } from "../describe.js";
import { describePassRate } from "../figures.js";
import type { Detail, Question } from "./data.js";
import type { Entry } from "./summary.js";

// All three in characters of JSON, counted from the top of the list.
/** Opening a case reads one batch. */
const BATCH = 2 ** 18;
/** A report of ordinary size stays plain text, which grep and secret scanners can read. */
const PLAIN = 2 ** 21;
/** Past this, a case keeps its history's outcomes and the answer that is compared, but not the older answers. */
const WITH_HISTORIES = 2 ** 24;

/** Batches being compressed at once. Each that waits for a thread holds a megabyte. */
const IN_FLIGHT = 3;

const compress = promisify(gzip);

/** The cases' details in batches, each an element of the page. Compression folds repeated answers into one. */
export async function packDetails(
  comparison: Comparison,
  entries: Entry[],
): Promise<{ starts: number[]; elements: string[] }> {
  const starts: number[] = [];
  const elements: Promise<string>[] = [];
  let batch: string[] = [];
  let [size, packed] = [0, 0];
  for (const [at, { suite, result }] of entries.entries()) {
    const past = size < WITH_HISTORIES ? pastOf(comparison, result) : undefined;
    const json = JSON.stringify(detailOf(result, failureKind(result, comparison.suites[suite]), past));
    batch.push(json);
    size += json.length;
    if (size - packed < BATCH && at < entries.length - 1) continue;
    elements.push(batchElement(`details-${starts.length}`, `[${batch.join(",")}]`, size <= PLAIN));
    starts.push(at + 1 - batch.length);
    [batch, packed] = [[], size];
    await elements.at(-IN_FLIGHT);
  }
  return { starts, elements: await Promise.all(elements) };
}

/** With no `<` in it, no text can end the element or open a comment. */
export function dataElement(id: string, json: string): string {
  return `<script type="application/json" id="${id}">${json.replaceAll("<", "\\u003c")}</script>`;
}

async function batchElement(id: string, json: string, plain: boolean): Promise<string> {
  if (plain) return dataElement(id, json);
  // One output chunk lets a thread finish the batch while this one goes on to the next.
  const bytes = await compress(json, { level: 1, chunkSize: BATCH });
  return `<script type="application/gzip" id="${id}">${bytes.toString("base64")}</script>`;
}

function detailOf(result: CaseComparison, kind: string | undefined, past: Trial[] | undefined): Detail {
  const { record, base, after, before, streak, cause, accepted, lost_guard, promote } = result;
  const { file, line, members, recorded, rechecked, extra_graders, pins } = record;
  const differs = base && (base.pins.input !== pins.input || base.pins.grading !== pins.grading);
  const trials = result.change === "removed" ? [] : record.trials;
  const broken = record.broken ?? (result.change === "broken" ? base?.broken : undefined);
  return {
    record: { ...questionOf(record), file, line, members, recorded, broken, rechecked, extra_graders },
    regrading: record.regraded?.find(({ status }) => status === "error"),
    was: differs ? questionOf(base) : undefined,
    trials,
    kind,
    after: after ? trials.indexOf(after) : -1,
    before: before && past?.includes(before) ? past.indexOf(before) : before,
    past,
    streak,
    cause,
    accepted,
    lost_guard,
    promote,
    rate: result.pass_rate === undefined ? undefined : describePassRate(result),
  };
}

function questionOf({ input, vars, expected, context }: CaseRun): Question {
  return { input, vars, expected, context };
}

/** The trials behind the last marks of the row's history. */
function pastOf({ head, base }: Comparison, result: CaseComparison): Trial[] {
  const { record, change } = result;
  if (change !== "removed") {
    if (head.kind === "baseline") return record.past?.trials ?? [];
    if (record.regraded) return completed(record.regraded);
  }
  return base && result.base ? historyOf(base, result.base).trials : [];
}
