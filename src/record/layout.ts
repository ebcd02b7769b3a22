// A stored run is one JSON document, with each of its values and each of its cases on a line of its own. So any
// JSON parser reads it, and noflip never needs it as one string.
import { type Bytes, blocksOf, bytesIn, linesOf } from "../files/bytes.js";
import { MAX_FILE_BYTES } from "../files/read.js";
import type { Write } from "../files/write.js";
import { isFields } from "../values.js";
import { Packer } from "./packer.js";
import { FORMAT, type Run } from "./run.js";
import { StoredValues } from "./stored-values.js";

const FIRST_LINE = `{"format":${FORMAT},"values":[`;
const CASES = '"cases":[';
const CLOSE = "]".charCodeAt(0);

/** A file's JSON, not yet checked. */
export interface Parsed {
  run: unknown;
  values?: StoredValues;
}

export function writeLines({ format: _format, ...run }: Run, write: Write): void {
  write(FIRST_LINE);
  const packed = new Packer((json, index) => write(`${index > 0 ? "," : ""}\n${json}`)).pack(run);
  write("\n],");
  writeFields(packed as Run, write);
  write("}\n");
}

function writeFields({ suites, baseline_part, ...run }: Run, write: Write): void {
  write(`${JSON.stringify(run).slice(1, -1)},"suites":[`);
  for (const [index, { cases, ...suite }] of suites.entries()) {
    write(`${index > 0 ? "," : ""}\n${JSON.stringify(suite).slice(0, -1)},${CASES}`);
    for (let at = 0; at < cases.length; at++) write(`${at > 0 ? "," : ""}\n${JSON.stringify(cases[at])}`);
    write("\n]}");
  }
  write("]");
  if (!baseline_part) return;
  write(',"baseline_part":{');
  writeFields(baseline_part, write);
  write("}");
}

/** `undefined` for a damaged file. No value in it may be over `largest` bytes with its references written out. */
export function parseStored(bytes: Bytes, largest: number): Parsed | undefined {
  const laidOut =
    bytes
      .read(0, FIRST_LINE.length + 1)
      .toString()
      .trimEnd() === FIRST_LINE;
  return (
    (laidOut ? unlessDamaged(() => parseLines(bytes, largest)) : undefined) ??
    (bytes.size <= MAX_FILE_BYTES ? unlessDamaged(() => parseWhole(bytes, largest)) : undefined)
  );
}

function unlessDamaged(parse: () => Parsed): Parsed | undefined {
  try {
    return parse();
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof RangeError || error instanceof TypeError)
      return undefined;
    throw error;
  }
}

/** The lines that hold neither a value nor a case make up the frame, into which the cases are then put. */
function parseLines(bytes: Bytes, largest: number): Parsed {
  const values = new StoredValues(bytes, largest);
  const lists: unknown[][] = [];
  let frame = "";
  let inside: "values" | unknown[] | undefined;
  for (const { block, start } of blocksOf(bytes)) {
    for (let at = 0, end = 0; at < block.length; at = end) {
      if (block[at] === CLOSE) inside = undefined;
      // Cases are parsed many at a time, which is quicker.
      end = block.indexOf(Array.isArray(inside) ? "\n]" : "\n", at) + 1 || block.length;
      const text = block.toString("utf8", at, end).trimEnd();
      const json = text.endsWith(",") ? text.slice(0, -1) : text;
      if (inside === "values") values.add(json, start + at);
      else if (inside) for (const record of parseList(json, values)) inside.push(record);
      else {
        frame += text;
        inside = start + at === 0 ? "values" : text.endsWith(CASES) ? [] : undefined;
        if (Array.isArray(inside)) lists.push(inside);
      }
    }
  }
  const { values: _values, ...fields } = JSON.parse(frame);
  const run = values.unpack(fields) as Run;
  for (const suite of [...run.suites, ...(run.baseline_part?.suites ?? [])])
    Object.assign(suite, { cases: lists.shift() });
  return { run, values };
}

function parseList(items: string, values: StoredValues): unknown[] {
  const list: unknown[] = JSON.parse(`[${items}]`);
  return items.includes('"$') ? list.map((item) => values.unpack(item)) : list;
}

/** Format 1, or a file that another program has laid out anew. */
function parseWhole(bytes: Bytes, largest: number): Parsed {
  const whole: unknown = JSON.parse(bytes.read(0, bytes.size).toString());
  if (!isFields(whole) || whole.format !== FORMAT) return { run: whole };
  const { values: list, ...run } = whole;
  if (!Array.isArray(list)) return { run };
  const lines = bytesIn(Buffer.from(list.map((value) => `${JSON.stringify(value)}\n`).join("")));
  const values = new StoredValues(lines, largest);
  for (const { text, start } of linesOf(lines)) values.add(text, start);
  return { run: values.unpack(run), values };
}
