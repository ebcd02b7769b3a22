import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import { InputError, messageOf } from "../errors.js";
import { type Key, Place, type Placed } from "./place.js";

const REMEDIES: Record<string, string> = {
  DUPLICATE_KEY: "Keep one of the two.",
  MULTIPLE_DOCS: "Keep one document in a file: remove the `---` between them.",
  BAD_DQ_ESCAPE: "Put text with backslashes, such as a regular expression, in single quotes.",
};
/** What pasting from a page or a chat leaves on a line, which is hard to see there. */
const PASTED: [mark: RegExp, remedy: string][] = [
  [/\u00A0/, "This line has a no-break space. Type an ordinary one."],
  [/^\s*```/, "Remove the Markdown fence around the file."],
  [/^ *\t/, "Indent with spaces."],
];
const USUAL_REMEDY =
  "Check the indentation, and quote text that holds `: ` or ` #`, or that starts with `{{`.";

export function parseYamlDocument(text: string, file: string): Placed {
  const lines = new LineCounter();
  // `stringKeys` turns an unquoted `{{ name }}`, which YAML reads as a map used for a key, into an error.
  const document = parseDocument(text, {
    lineCounter: lines,
    merge: true,
    prettyErrors: false,
    stringKeys: true,
  });
  const lineAt = (offset: number): number => lines.linePos(offset).line;
  const [error] = document.errors;
  if (error) {
    const problem =
      error.code === "NON_STRING_KEY"
        ? "a template or other text that starts with `{` has no quotes"
        : error.message;
    const line = lineAt(error.pos[0]);
    const pasted = PASTED.find(([mark]) => mark.test(text.split("\n")[line - 1] ?? ""))?.[1];
    throw new InputError(
      `this is not valid YAML: ${problem}`,
      pasted ?? REMEDIES[error.code] ?? USUAL_REMEDY,
      { file, line },
    );
  }
  const find = (keys: readonly Key[]): { node: unknown; offset: number } => {
    let node: unknown = document.contents;
    let offset = document.contents?.range[0] ?? 0;
    for (const key of keys) {
      if (isAlias(node)) node = node.resolve(document);
      const pair = isMap(node)
        ? node.items.find((item) => isScalar(item.key) && item.key.value === String(key))
        : undefined;
      node = isSeq(node) ? node.items[Number(key)] : pair?.value;
      const marker = pair?.key ?? node;
      if (isNode(marker)) offset = marker.range?.[0] ?? offset;
    }
    return { node, offset };
  };
  const textOf = (keys: readonly Key[]): string | undefined => {
    const { node } = find(keys);
    return isScalar(node) ? node.source : undefined;
  };
  const place = new Place({ file, lineOf: (keys) => lineAt(find(keys).offset), textOf });
  try {
    // Generous enough for an anchor used by every case; aliases that multiply each other still pass it at once.
    return { value: document.toJS({ maxAliasCount: 100_000 }), place };
  } catch (cause) {
    throw place.error(
      `this is not valid YAML: ${messageOf(cause)}`,
      "Define each anchor before its aliases, and do not nest them deeply.",
    );
  }
}
