import { statSync } from "node:fs";
import { resolve } from "node:path";
import { readBytes } from "../../files/read.js";
import type { CaseFile } from "../case-sources.js";
import type { Site } from "../site.js";
import type { HeaderScore, Row } from "./table.js";

const MAX_MIB = 100;

interface TableOptions extends Pick<CaseFile, "sheet" | "encoding"> {
  /** Keeps the spaces around a cell and the quotes inside an unquoted one, as another tool's files need. */
  asTyped?: boolean;
}

/** The rows of a CSV, TSV or xlsx file. Only the library for its format is loaded. */
export async function readTable(
  file: string,
  { sheet, encoding, asTyped }: TableOptions,
  score: HeaderScore,
  site: Site,
): Promise<Row[]> {
  const { cwd } = site.runtime;
  if (statSync(resolve(cwd, file)).size > MAX_MIB * 2 ** 20) {
    throw site.place.error(
      `${file} is larger than the limit of ${MAX_MIB} MiB`,
      "Split it, or save it as JSON Lines.",
    );
  }
  const bytes = readBytes(cwd, file, site.place.location);
  if (/\.xls[xm]$/i.test(file)) {
    return (await import("./xlsx.js")).parseSheet(bytes, file, sheet?.toString(), score, site.place);
  }
  const { decodeTable, parseRows } = await import("./csv.js");
  return parseRows(decodeTable(bytes, file, encoding, site), file, score, asTyped);
}
