import { messageOf } from "../../errors.js";
import { parseJson } from "../../values.js";

/** Why a text is not JSON. The parser's own message quotes a few characters, which could be part of a secret. */
export function notJson(text: string): string {
  if (text.trim() === "") return "is empty, which is not JSON";
  if (text.trimStart().startsWith("```")) return "is not JSON: it is inside a Markdown code fence";
  try {
    JSON.parse(text);
  } catch (error) {
    if (messageOf(error).includes("after JSON")) return "is not JSON: more text follows the value";
    if (messageOf(error).includes("end of JSON")) return "is not JSON: it ends too soon";
    const position = /at position (\d+)/.exec(messageOf(error))?.[1];
    if (position) return `is not JSON from character ${Number(position) + 1}`;
  }
  return "is not JSON";
}

/** The outermost JSON objects in a text. */
export function objectsIn(text: string): unknown[] {
  const objects: unknown[] = [];
  const opening = /\{(?=\s*["}])/g;
  for (let start = opening.exec(text); start; start = opening.exec(text)) {
    const end = closingOf(text, start.index);
    const value = parseJson(text.slice(start.index, end));
    if (value === undefined) continue;
    objects.push(value);
    opening.lastIndex = end;
  }
  return objects;
}

/** Just past the brace that closes the one at `start`, or `start` if none does. */
function closingOf(text: string, start: number): number {
  const token = /[{}]|"(?:[^"\\]|\\.)*"/g;
  token.lastIndex = start;
  let depth = 0;
  for (let found = token.exec(text); found; found = token.exec(text)) {
    if (found[0] === "{") depth++;
    if (found[0] === "}" && --depth === 0) return token.lastIndex;
  }
  return start;
}
