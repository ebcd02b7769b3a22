import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { Comparison } from "../../gate/comparison.js";
import { MARKS } from "../../record/trend.js";
import { hasNumerals, stringifyExact } from "../../values.js";
import type { ListedCase } from "../listings.js";
import { type CaseTrend, trendsOf } from "../trends.js";
import type { CaseDetail, ShownTrends, ShownTrial } from "./data.js";
import { detailOf } from "./detail.js";

// Sizes are in characters of JSON, counted from the top of the list, so the flips are the last to lose anything.
const MIB = 2 ** 20;
/** Opening a case reads one batch. */
const BATCH = MIB / 4;
/** A report of ordinary size stays plain text, which grep and secret scanners can read. */
const PLAIN = 2 * MIB;
/** A case gets the first of these forms whose limit the cases before it have not reached. */
const FORMS: { left_out: CaseDetail["left_out"]; limit: number }[] = [
  { left_out: undefined, limit: 16 * MIB },
  { left_out: "history", limit: 40 * MIB },
  { left_out: "traces", limit: 56 * MIB },
];
/** No one case may use up the room of all the others. */
const LARGEST_CASE = 8 * MIB;
const MOST_TREND_CASES = 5000;

/** Batches being compressed at once. Each that waits for a thread holds a megabyte. */
const IN_FLIGHT = 3;

const compress = promisify(gzip);

interface Packed {
  json: string;
  /** It has a number that `JSON.parse` would respell. */
  exact: boolean;
}

/** The cases' details in batches, each an element of the page. Compression folds repeated answers into one. */
export async function packDetails(
  comparison: Comparison,
  cases: ListedCase[],
): Promise<{ starts: number[]; elements: string[] }> {
  const starts: number[] = [];
  const elements: Promise<string>[] = [];
  let batch: Packed[] = [];
  let [size, sizeBeforeBatch] = [0, 0];
  for (let at = 0; at < cases.length; at++) {
    const packed = packCase(comparison, cases[at] as ListedCase, size);
    batch.push(packed);
    size += packed.json.length;
    if (size - sizeBeforeBatch < BATCH && at < cases.length - 1) continue;
    const json = `[${batch.map((each) => each.json).join(",")}]`;
    elements.push(
      packedElement(
        `details-${starts.length}`,
        { json, exact: batch.some(({ exact }) => exact) },
        size <= PLAIN,
      ),
    );
    starts.push(at + 1 - batch.length);
    [batch, sizeBeforeBatch] = [[], size];
    await elements.at(-IN_FLIGHT);
  }
  return { starts, elements: await Promise.all(elements) };
}

function packCase(comparison: Comparison, listed: ListedCase, used: number): Packed {
  const pack = (left_out: CaseDetail["left_out"]): Packed => {
    const detail = detailOf(comparison, listed, left_out);
    const exact = holdsNumerals(detail);
    return { json: exact ? stringifyExact(detail) : JSON.stringify(detail), exact };
  };
  for (const { left_out, limit } of FORMS) {
    if (used >= limit) continue;
    try {
      const packed = pack(left_out);
      if (packed.json.length <= LARGEST_CASE) return packed;
    } catch (error) {
      // Longer than a string can be.
      if (!(error instanceof RangeError)) throw error;
    }
  }
  return pack("answers");
}

/** Looks only where users' own values are, which is far quicker than a walk through every grade. */
function holdsNumerals({ question, was, bases, heads }: CaseDetail): boolean {
  const holds = (trial: ShownTrial | null): boolean => {
    const { tool_calls, messages, state } = trial?.answer ?? {};
    return (
      hasNumerals(tool_calls) || hasNumerals(messages) || hasNumerals(state) || hasNumerals(trial?.calls)
    );
  };
  return hasNumerals(question) || hasNumerals(was) || bases.some(holds) || heads.some(holds);
}

/** The latest baseline's record of those before it, or `null`. The page reads it when the view is opened. */
export function packTrends({ head, base }: Comparison): Promise<string> {
  const trends = trendsOf(head.trend ? head : base);
  const rank = ({ marks, broken, flaky }: CaseTrend): number => {
    const has = (mark: string): boolean => marks.includes(mark);
    return [broken, flaky > 0, has(MARKS.broken), has(MARKS.failed) || has(MARKS.error), true].findIndex(
      Boolean,
    );
  };
  const ranked =
    trends?.cases.map((each) => ({ each, rank: rank(each) })).sort((a, b) => a.rank - b.rank) ?? [];
  const cases = ranked.slice(0, MOST_TREND_CASES).map(({ each }) => each);
  const shown: ShownTrends | null = trends
    ? { ...trends, cases, cases_left_out: ranked.length - cases.length }
    : null;
  const json = JSON.stringify(shown);
  return packedElement("trends", { json, exact: false }, json.length <= MIB);
}

/** With no `<` in it, no text can end the element or open a comment. */
export function dataElement(id: string, json: string, attributes = ""): string {
  return `<script type="application/json"${attributes} id="${id}">${json.replaceAll("<", "\\u003c")}</script>`;
}

async function packedElement(id: string, { json, exact }: Packed, plain: boolean): Promise<string> {
  const attributes = exact ? " data-exact" : "";
  if (plain) return dataElement(id, json, attributes);
  // One output chunk lets a thread finish the batch while this one goes on to the next.
  const bytes = await compress(json, { level: 1, chunkSize: BATCH });
  return `<script type="application/gzip"${attributes} id="${id}">${bytes.toString("base64")}</script>`;
}
