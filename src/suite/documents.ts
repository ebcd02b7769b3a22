import { InputError, type Location, messageOf } from "../errors.js";
import { readText } from "../files/read.js";
import { Place, type Placed } from "./place.js";

export function isDataFile(file: string): boolean {
  return /\.(json|ya?ml)$/i.test(file);
}

/** A YAML or JSON file's value. `from` is the place that named the file. */
export async function readDocument(cwd: string, file: string, from?: Location): Promise<Placed> {
  const text = readText(cwd, file, from);
  if (/\.json$/i.test(file)) return (await import("./json.js")).parseJsonDocument(text, file);
  return (await import("./yaml.js")).parseYamlDocument(text, file);
}

/** The values of a JSON Lines file. Blank lines are passed over. */
export function readLines(cwd: string, file: string, from?: Location): Placed[] {
  const rows: Placed[] = [];
  for (const [index, text] of readText(cwd, file, from).split("\n").entries()) {
    if (text.trim() === "") continue;
    try {
      rows.push({ value: JSON.parse(text), place: Place.onLine(file, index + 1) });
    } catch (error) {
      throw new InputError(
        `this line is not JSON: ${messageOf(error)}`,
        "Put one whole JSON object on each line.",
        { file, line: index + 1 },
      );
    }
  }
  return rows;
}
