import { resolve } from "node:path";
import { InputError } from "../errors.js";
import { isFile } from "../files/read.js";
import { plainHeading } from "../suite/fields.js";
import { Place, type Placed } from "../suite/place.js";
import type { Site } from "../suite/site.js";
import { readTable } from "../suite/tables/read.js";
import { findHeader, type HeaderScore, isBlank } from "../suite/tables/table.js";

const NEEDED = ["output", "label"];

const score: HeaderScore = (cells) => {
  const headings = cells.map(plainHeading);
  return NEEDED.every((key) => headings.includes(key)) ? 1 : 0;
};

/** The rows of a spreadsheet of labels, by heading. A blank cell is an absent key, but a blank output is an answer. */
export async function readLabelTable(file: string, site: Site): Promise<Placed[]> {
  if (!isFile(resolve(site.runtime.cwd, file)))
    throw new InputError(`cannot read ${file}: it does not exist`, "Check the path.");
  const rows = await readTable(file, {}, score, site);
  const { header } = findHeader(rows, score);
  if (!header) {
    throw new InputError(
      "no row has the headings output and label",
      "Head the columns input, output and label.",
      {
        file,
      },
    );
  }
  const headings = header.cells.map(plainHeading);
  const twice = headings.find((heading, at) => heading !== "" && headings.indexOf(heading) < at);
  if (twice) throw Place.onLine(file, header.line).error(`two columns are headed ${twice}`, "Rename one.");
  return rows
    .slice(rows.indexOf(header) + 1)
    .filter(({ cells }) => !cells.every(isBlank) && score(cells) === 0)
    .map(({ line, cells, faults }) => {
      const place = Place.onLine(file, line);
      const [fault] = faults?.values() ?? [];
      if (fault) throw place.error(fault, "Mend the cell.");
      const filled = cells.flatMap((cell, at) => (isBlank(cell) ? [] : [[headings[at], cell]]));
      return { value: { output: "", ...Object.fromEntries(filled) }, place };
    });
}
