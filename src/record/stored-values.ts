// A stored run keeps its long texts and large values in one list, and `{"$value": 7}` wherever the eighth of
// them belongs. `{"$number": "9.90"}` keeps a number as it was typed. This file reads that form, and packer.ts
// writes it. Neither knows the stored types.
import type { Bytes } from "../files/bytes.js";
import { MAX_FILE_BYTES } from "../files/read.js";
import { Numeral } from "../numeral.js";
import { type Fields, isFields, mapValues, remember } from "../values.js";

export interface Reference {
  $value: number;
}

function isReference(value: unknown): value is Reference {
  return isFields(value) && typeof value.$value === "number";
}

/** A copy of parsed JSON with each reference changed. */
function mapReferences(value: unknown, change: (index: number) => number): unknown {
  if (isReference(value)) return { $value: change(value.$value) };
  if (Array.isArray(value)) return value.map((item) => mapReferences(item, change));
  return isFields(value) ? mapValues(value, (field) => mapReferences(field, change)) : value;
}

/** On an object with fields on disk: the list that they are in. It is not enumerable, so a copy has none. */
const SOURCE = Symbol("source");

type Unpacked = Fields & { [SOURCE]?: StoredValues } & Record<symbol, unknown>;

export function sourceOf(fields: Fields): StoredValues | undefined {
  return (fields as Unpacked)[SOURCE];
}

/** Where a field's value is in `sourceOf(fields)`, if it is on disk. */
export function indexOfField(fields: Fields, key: string): number | undefined {
  const slot = lazyFields.get(key)?.slot;
  return slot && ((fields as Unpacked)[slot] as number | undefined);
}

/** The list of values in one file. Only their places are in memory. */
export class StoredValues {
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];
  /** With every reference written out. */
  private readonly sizes: number[] = [];
  private readonly texts: boolean[] = [];
  private last?: { index: number; value: unknown };
  private blanking = false;

  constructor(
    private readonly bytes: Bytes,
    private readonly largest = MAX_FILE_BYTES,
  ) {}

  get count(): number {
    return this.starts.length;
  }

  /** Takes in the next value, which lies at `start`. It throws unless that is JSON that can be written out. */
  add(json: string, start: number): void {
    const value: unknown = JSON.parse(json);
    const size = json.length + this.sizeReferredTo(value);
    if (size > this.largest) throw new RangeError("a stored value is too large");
    this.starts.push(start);
    this.ends.push(start + Buffer.byteLength(json));
    this.sizes.push(size);
    this.texts.push(typeof value === "string");
  }

  /** Its JSON, with each reference in it changed. */
  renumbered(index: number, change: (index: number) => number): string {
    const json = this.json(index);
    return this.sizeOf(index) === json.length
      ? json
      : JSON.stringify(mapReferences(JSON.parse(json), change));
  }

  get(index: number): unknown {
    this.sizeOf(index);
    if (this.texts[index]) return this.blanking ? "" : JSON.parse(this.json(index));
    // Loops and validators ask for the same list again and again.
    if (this.last?.index !== index) this.last = { index, value: this.unpack(JSON.parse(this.json(index))) };
    return this.last.value;
  }

  /** Parsed JSON as other code sees it: a field that held a reference reads its value whenever it is asked for. */
  unpack(value: unknown): unknown {
    if (typeof value !== "object" || value === null) return value;
    if (isReference(value)) return this.get(value.$value);
    if (Array.isArray(value)) return value.map((item) => this.unpack(item));
    const packed = value as Fields;
    if (typeof packed.$number === "string") return new Numeral(packed.$number);
    let lazy = false;
    for (const key in packed) {
      const field = packed[key];
      if (isReference(field)) lazy = this.sizeOf(field.$value) > 0;
      else if (typeof field === "object") packed[key] = this.unpack(field);
    }
    return lazy ? this.lazyCopy(packed) : packed;
  }

  /** Runs a check of types, for which every long text may as well be empty and need not be read. */
  withBlankTexts<T>(check: () => T): T {
    this.blanking = true;
    try {
      return check();
    } finally {
      this.blanking = false;
      this.last = undefined;
    }
  }

  private json(index: number): string {
    return this.bytes.read(this.starts[index] ?? 0, this.ends[index] ?? 0).toString();
  }

  private lazyCopy(packed: Fields): Fields {
    const copy: Fields = {};
    for (const key in packed) {
      const value = packed[key];
      // A user's own `$value` looks like a reference once it is unpacked.
      if (isFields(value) && !sourceOf(value) && isReference(value)) {
        const { slot, accessor } = remember(lazyFields, key, () => lazyField(key));
        Object.defineProperty(copy, key, accessor);
        Object.defineProperty(copy, slot, { value: value.$value, writable: true });
      } else if (key === "__proto__") Object.defineProperty(copy, key, plainField(value));
      else copy[key] = value;
    }
    return Object.defineProperty(copy, SOURCE, { value: this });
  }

  /** A value may refer only to earlier ones, so none can hold itself. */
  private sizeReferredTo(value: unknown): number {
    if (typeof value !== "object" || value === null) return 0;
    if (isReference(value)) return this.sizeOf(value.$value);
    let size = 0;
    for (const part of Array.isArray(value) ? value : Object.values(value)) size += this.sizeReferredTo(part);
    return size;
  }

  private sizeOf(index: number): number {
    const size = this.sizes[index];
    if (size === undefined) throw new RangeError(`the stored value ${index} is missing`);
    return size;
  }
}

interface LazyField {
  /** Under this, an object holds the value's index. */
  slot: symbol;
  accessor: PropertyDescriptor;
}

/** One for each name, since objects that share their getters also share a layout, and take far less memory. */
const lazyFields = new Map<string, LazyField>();

function lazyField(key: string): LazyField {
  const slot = Symbol(key);
  const accessor: PropertyDescriptor = {
    enumerable: true,
    configurable: true,
    get(this: Unpacked): unknown {
      return this[SOURCE]?.get(this[slot] as number);
    },
    set(this: Unpacked, value: unknown): void {
      this[slot] = undefined;
      Object.defineProperty(this, key, plainField(value));
    },
  };
  return { slot, accessor };
}

function plainField(value: unknown): PropertyDescriptor {
  return { value, enumerable: true, configurable: true, writable: true };
}
