import { asText } from "../../text.js";
import { parseJson } from "../../values.js";

/** Gives the part of an output that a judge's `path` selects, or `undefined` where it has none. */
export async function partReader(path: string | undefined): Promise<(output: string) => string | undefined> {
  if (path === undefined) return (output) => output;
  const select = (await import("../../suite/json-path.js")).compilePath(path);
  return (output) => {
    const json = parseJson(output);
    const value = json === undefined ? undefined : select(json);
    return value === undefined ? undefined : asText(value);
  };
}
