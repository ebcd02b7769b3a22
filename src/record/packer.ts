import { digest } from "../files/fingerprint.js";
import { Numeral } from "../numeral.js";
import { type Fields, mapValues, remember } from "../values.js";
import { indexOfField, type Reference, type StoredValues, sourceOf } from "./stored-values.js";

/** Text or JSON of this length goes into the list of values. Less would cost more to refer to than to hold. */
const LONG = 256;
/** The same for an item of a large list: each request to a model repeats every message so far, however short. */
const LONG_ITEM = 48;

/** Fields that the gate does not go by, so a large one may stay on disk whole. Elsewhere only long texts do. */
const BULKY = new Set([
  "input",
  "vars",
  "expected",
  "turns",
  "messages",
  "retrieved",
  "state",
  "args",
  "request",
]);

/** Bounds the memory for finding repeats. Past it, a value may be stored a second time. */
const MOST_REMEMBERED = 500_000;

/** Takes the long texts and large values out of what is to be stored, and hands each to `store` once. */
export class Packer {
  private readonly known = new Map<string, number>();
  /** For each file that values were copied from: their indexes here, by their indexes there. */
  private readonly copied = new Map<StoredValues, number[]>();

  constructor(
    private readonly store: (json: string, index: number) => void,
    private count = 0,
  ) {}

  /** The value with references in it. It is never changed, and whatever needs no reference is not copied. */
  pack(value: unknown): unknown {
    if (isSmall(value)) return value;
    if (typeof value === "string") return this.refer(value);
    if (!hasParts(value)) return value instanceof Numeral ? { $number: value.text } : value;
    return Array.isArray(value) ? this.packList(value) : this.packFields(value);
  }

  private packList(list: unknown[]): unknown[] {
    let copy: unknown[] | undefined;
    for (let at = 0; at < list.length; at++) {
      const packed = this.pack(list[at]);
      if (packed !== list[at]) (copy ??= list.slice())[at] = packed;
    }
    return copy ?? list;
  }

  private packFields(fields: Fields): Fields {
    const source = sourceOf(fields);
    if (source) {
      const entries = Object.keys(fields).map((key) => {
        const index = indexOfField(fields, key);
        return [
          key,
          index === undefined ? this.packField(key, fields[key]) : { $value: this.copy(source, index) },
        ];
      });
      return Object.fromEntries(entries);
    }
    let copy: Fields | undefined;
    for (const key in fields) {
      const value = fields[key];
      // Most fields are a short text or a number, and a large run has millions.
      if (isSmall(value) && !mimicsReference(key, value)) continue;
      const packed = this.packField(key, value);
      if (packed !== value) (copy ??= { ...fields })[key] = packed;
    }
    return copy ?? fields;
  }

  private packField(key: string, value: unknown): unknown {
    if (mimicsReference(key, value)) return this.refer(value);
    const large = BULKY.has(key) && hasParts(value) && JSON.stringify(value).length >= LONG;
    return large ? this.refer(this.packParts(value)) : this.pack(value);
  }

  /** Inside a large value, parts are stored apart from the bottom up, so that equal parts are stored once. */
  private packParts(value: Fields | unknown[]): unknown {
    const part = (inner: unknown, long: number): unknown => {
      if (!hasParts(inner)) return this.pack(inner);
      const packed = this.packParts(inner);
      return JSON.stringify(packed).length < long ? packed : this.refer(packed);
    };
    if (Array.isArray(value)) return value.map((item) => part(item, LONG_ITEM));
    return mapValues(value, (field, key) =>
      mimicsReference(key, field) ? this.refer(field) : part(field, LONG),
    );
  }

  /** From one file to another, without writing out the references inside it. */
  private copy(source: StoredValues, index: number): number {
    const indexes = remember(this.copied, source, (): number[] => []);
    return (indexes[index] ??= this.indexOf(source.renumbered(index, (inner) => this.copy(source, inner))));
  }

  private refer(value: unknown): Reference {
    return { $value: this.indexOf(JSON.stringify(value)) };
  }

  private indexOf(json: string): number {
    if (this.known.size >= MOST_REMEMBERED) this.known.clear();
    return remember(this.known, digest(json), () => {
      this.store(json, this.count);
      return this.count++;
    });
  }
}

function isSmall(value: unknown): boolean {
  return typeof value === "string" ? value.length < LONG : typeof value !== "object";
}

function hasParts(value: unknown): value is Fields | unknown[] {
  return typeof value === "object" && value !== null && typeof (value as Fields).toJSON !== "function";
}

/** A user's own `{"$value": 7}` is stored with a reference in place of the number, and so reads back as itself. */
function mimicsReference(key: string, value: unknown): boolean {
  return key === "$value" ? typeof value === "number" : key === "$number" && typeof value === "string";
}
