import { basename, resolve } from "node:path";
import { isFile, relativePath } from "../files/read.js";
import type { ReplayConfig } from "../targets/traces/replay.js";
import { isFields } from "../values.js";
import { Columns } from "./columns.js";
import { findFiles } from "./discover.js";
import { isDataFile, readDocument, readLines } from "./documents.js";
import { renameKeys } from "./keyed-rows.js";
import { type Placed, placedItems } from "./place.js";
import type { Site } from "./site.js";

/** A path, a glob, a file with its columns, or traces to replay. */
export type CaseSource = string | CaseFile | ReplayConfig;

export interface CaseFile {
  /** A path or a glob. */
  file: string;
  /**
   * Maps the file's headings or keys to case fields, such as `Question: input` or `Country: vars.country`.
   * `null` ignores one, and `"*"` stands for all the others.
   */
  columns?: Record<string, string | null>;
  /** Of an xlsx file, by name. Default: the only visible sheet that holds cases. */
  sheet?: string | number;
  /** Of a CSV or TSV file that is neither Unicode nor Windows-1252, such as `shift_jis`. */
  encoding?: string;
}

const TABLE = /\.(csv|tsv|tab|txt|xlsx|xlsm)$/i;
const LINES = /\.(jsonl|ndjson)$/i;

/** The rows of a suite's `cases`, each still to be validated as a case. */
export async function readCaseRows(cases: unknown, site: Site): Promise<Placed[]> {
  const entries = Array.isArray(cases)
    ? placedItems(cases, site.place)
    : [{ value: cases, place: site.place }];
  const rows: Placed[][] = [];
  for (const { value, place } of entries) rows.push(await readEntry(value, site.at(place)));
  return rows.flat();
}

async function readEntry(entry: unknown, site: Site): Promise<Placed[]> {
  if (typeof entry === "string") return readSource({ file: entry }, site);
  if (isFields(entry) && "file" in entry) return readSource(entry as unknown as CaseFile, site);
  if (isFields(entry) && "replay" in entry) {
    return (await import("../targets/traces/replay.js")).replayRows(entry as unknown as ReplayConfig, site);
  }
  return [{ value: entry, place: site.place }];
}

async function readSource(source: CaseFile, site: Site): Promise<Placed[]> {
  const rows: Placed[][] = [];
  const columns = new Columns(source.columns ?? {}, site);
  for (const file of await matchFiles(source.file, site)) {
    const found = await readCaseFile(file, source, columns, site);
    if (found.length === 0)
      throw site.place.error(`${file} holds no cases`, "Add a case to it, or stop naming it.");
    rows.push(found);
  }
  return rows.flat();
}

/** The files that a path or a glob names, relative to the working folder. */
export async function matchFiles(pattern: string, site: Site): Promise<string[]> {
  const { cwd } = site.runtime;
  const exact = site.locate(pattern);
  if (isFile(resolve(cwd, exact))) return [exact];
  const files = (await findFiles(site.folder, pattern))
    .map((file) => relativePath(cwd, file))
    // Excel keeps a lock file, named ~$ and the rest, beside a workbook that is open.
    .filter((file) => file !== site.place.file && !basename(file).startsWith("~$"))
    .map((file) => site.repository.confine(file, site.place));
  if (files.length === 0)
    throw site.place.error(`no file matches ${pattern}`, "Paths are relative to the suite's folder.");
  return files;
}

async function readCaseFile(file: string, source: CaseFile, columns: Columns, site: Site): Promise<Placed[]> {
  const { cwd } = site.runtime;
  if (TABLE.test(file)) {
    const [{ readTable }, { scoreHeadings, tableCases }] = await Promise.all([
      import("./tables/read.js"),
      import("./tables/table.js"),
    ]);
    return tableCases(await readTable(file, source, scoreHeadings(columns), site), columns, file);
  }
  if (LINES.test(file)) return renameKeys(readLines(cwd, file, site.place.location), columns, file);
  if (isDataFile(file))
    return renameKeys(itemsOf(await readDocument(cwd, file, site.place.location)), columns, file);
  throw site.place.error(
    `${file} is not of a kind that holds cases`,
    "Save it as .yaml, .json, .jsonl, .csv, .tsv or .xlsx.",
  );
}

/** A document is a list of cases, such a list under `cases`, or one case. */
function itemsOf({ value, place }: Placed): Placed[] {
  if (Array.isArray(value)) return placedItems(value, place);
  if (isFields(value) && Array.isArray(value.cases) && Object.keys(value).length === 1) {
    return itemsOf({ value: value.cases, place: place.at("cases") });
  }
  return value === null ? [] : [{ value, place }];
}
