import { InputError, type Location, messageOf } from "../errors.js";
import { withNumerals } from "../exact-json.js";
import { readText } from "../files/read.js";
import { MAX_DEPTH } from "../values.js";
import { type Parsed, Place, refuseDeep } from "./place.js";

export function isDataFile(file: string): boolean {
  return /\.(json|ya?ml)$/i.test(file);
}

/** A YAML or JSON file's value. `from` is the place that named the file. */
export async function readDocument(cwd: string, file: string, from?: Location): Promise<Parsed> {
  const text = readText(cwd, file, from);
  if (/\.json$/i.test(file)) return (await import("./json.js")).parseJsonDocument(text, file);
  return (await import("./yaml.js")).parseYamlDocument(text, file);
}

export function readLines(cwd: string, file: string, from?: Location): Parsed[] {
  return [...parseLines(readText(cwd, file, from), file)];
}

/** The values of a JSON Lines file. Blank lines are passed over. */
export function* parseLines(text: string, file: string): Generator<Parsed> {
  let line = 0;
  for (const row of text.split("\n")) {
    line++;
    if (row.trim() === "") continue;
    const value = parseLine(row, file, line);
    const place = Place.onLine(file, line);
    // Each level takes two brackets.
    if (row.length > 2 * MAX_DEPTH) refuseDeep(value, place);
    yield { value, exact: withNumerals(value, row), place };
  }
}

function parseLine(row: string, file: string, line: number): unknown {
  try {
    return JSON.parse(row);
  } catch (error) {
    throw new InputError(
      `this line is not JSON: ${messageOf(error)}`,
      "Put one whole JSON object on each line.",
      { file, line },
    );
  }
}
