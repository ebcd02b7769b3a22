import { extname, resolve } from "node:path";
import { isFile, relativePath } from "../files/read.js";
import { isFields } from "../values.js";
import { findFiles } from "./discover.js";
import { readDocument, readLines } from "./documents.js";
import type { Placed } from "./place.js";
import type { Site } from "./site.js";

/** A path or a glob. */
export type CaseSource = string | CaseFile;

export interface CaseFile {
  /** A path or a glob. */
  file: string;
  /** Maps the file's headings or keys to case fields. */
  columns?: Record<string, string | null>;
}

/** The rows of a suite's `cases`, each still to be validated as a case. */
export async function readCaseRows(cases: unknown, site: Site): Promise<Placed[]> {
  const entries = Array.isArray(cases)
    ? cases.map((value, index) => ({ value, place: site.place.at(index) }))
    : [{ value: cases, place: site.place }];
  const rows: Placed[][] = [];
  for (const { value, place } of entries) {
    if (typeof value === "string") rows.push(await readSource({ file: value }, site.at(place)));
    else if (isFields(value) && "file" in value)
      rows.push(await readSource(value as unknown as CaseFile, site.at(place)));
    else rows.push([{ value, place }]);
  }
  return rows.flat();
}

async function readSource(source: CaseFile, site: Site): Promise<Placed[]> {
  const rows: Placed[][] = [];
  for (const file of await matchFiles(source.file, site)) {
    const found = await readCaseFile(file, site);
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
    .filter((file) => file !== site.place.file);
  if (files.length === 0)
    throw site.place.error(`no file matches ${pattern}`, "Paths are relative to the suite's folder.");
  return files;
}

async function readCaseFile(file: string, site: Site): Promise<Placed[]> {
  const { cwd } = site.runtime;
  const extension = extname(file).toLowerCase();
  if (extension === ".jsonl" || extension === ".ndjson") return readLines(cwd, file, site.place.location);
  const { value, place } = await readDocument(cwd, file, site.place.location);
  if (Array.isArray(value)) return value.map((item, index) => ({ value: item, place: place.at(index) }));
  return value === null ? [] : [{ value, place }];
}
