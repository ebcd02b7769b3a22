import { showLocation } from "../../errors.js";
import type { CaseComparison, Difference, SuiteComparison } from "../../gate/comparison.js";
import type { Run } from "../../record/run.js";
import { count } from "../../text.js";
import { blocks, describeTally, failureFacts, summariseFailure } from "../describe.js";
import { oneLine } from "../excerpt.js";
import { describeJudges, describeRates, describeUsage } from "../figures.js";
import { describeKinds, type Entry, entriesOf, LISTINGS, type Listing, rowsOf } from "../listings.js";
import type { Paint, Sheet } from "./style.js";

const MOST = { rows: 20, names: 100 };
const ANSWER_LENGTH = 500;

/** Writes one suite, with at most `room` of its failures in full, and gives how many it showed. */
export function writeSuite(sheet: Sheet, suite: SuiteComparison, run: Run, room: number): number {
  const { bold, red, green, yellow, cyan } = sheet.colours;
  const { file, version } = suite.head ?? suite.base ?? {};
  sheet.gap();
  sheet.row("suite", oneLine(`${suite.name} (${file}, version ${version})`, 400), { text: bold });

  const blocking = entriesOf([suite], run, blocks);
  const shown = [...blocking, ...entriesOf([suite], run, worthShowing)].slice(0, room);
  for (const entry of shown) writeFailure(sheet, entry, blocks(entry.each, run) ? red : yellow);
  const word = run.kind === "baseline" ? "broken" : "regressed";
  writeList(sheet, word, blocking.slice(room), ({ each }) => summariseFailure(each, suite), red);
  const kinds = describeKinds(blocking);
  if (kinds) sheet.row("by kind", kinds);

  for (const { label, prominent, has, note } of LISTINGS) {
    const paint = label === "improved" ? green : prominent ? yellow : cyan;
    writeList(sheet, label, entriesOf([suite], run, has), note, paint);
  }
  if (suite.head) writeFigures(sheet, suite);
  return shown.length;
}

/** Somebody who picks cases out, or has no baseline yet, wants to see why they fail whether or not they block. */
function worthShowing(each: CaseComparison, run: Run): boolean {
  return (
    each.status === "fail" && !blocks(each, run) && (each.change === "undecided" || run.filter !== undefined)
  );
}

function writeFailure(sheet: Sheet, { each, suite }: Entry, paint: Paint): void {
  const { bold, dim } = sheet.colours;
  const word = ["regressed", "broken", "undecided"].includes(each.change) ? each.change : "failed";
  sheet.gap();
  sheet.row(word.toUpperCase(), oneLine(each.id, 200), { label: (text) => bold(paint(text)), text: bold });
  sheet.row("at", oneLine(showLocation(each.record), 400));
  const paints: Record<string, Paint> = { grader: paint, problem: paint, trials: dim };
  for (const { label, text } of failureFacts(each, suite, ANSWER_LENGTH)) {
    sheet.row(label, text, { text: paints[label], mostLines: 12 });
  }
  sheet.gap();
}

function writeList(sheet: Sheet, label: string, entries: Entry[], note: Listing["note"], paint: Paint): void {
  const { rows, omitted } = rowsOf(entries, note, MOST);
  for (const row of rows) {
    const ids = row.entries.map(({ each }) => oneLine(each.id, 200)).join(", ");
    sheet.row(label, `${ids}: ${row.note}`, { label: paint });
  }
  if (omitted > 0) sheet.row(label, `and ${count(omitted)} more`, { label: paint });
}

function writeFigures(sheet: Sheet, suite: SuiteComparison): void {
  const { differences } = suite;
  for (const difference of differences.slice(0, MOST.rows)) sheet.row("differs", showDifference(difference));
  if (differences.length > MOST.rows)
    sheet.row("differs", `and ${count(differences.length - MOST.rows)} more`);
  for (const { name, text } of describeJudges(suite).slice(0, MOST.rows))
    sheet.row("judge", oneLine(`${name}: ${text}`, 400));
  const usage = describeUsage(suite).map(({ name, text }) => `${name} ${text}`);
  sheet.row("usage", usage.slice(0, 2).join(", "));
  sheet.row("", usage.slice(2).join(", "));
  for (const line of describeRates(suite)) sheet.row("rates", line);
  sheet.row("cases", describeTally([suite]));
}

function showDifference({ what, before, after }: Difference): string {
  const values = `${before ?? "none"} → ${after ?? "none"}`;
  return oneLine((before ?? after) !== undefined && values.length <= 120 ? `${what}: ${values}` : what, 400);
}
