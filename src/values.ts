import { Numeral, sameScalar } from "./numeral.js";

export type Fields = Record<string, unknown>;

/** A list or a map. */
export function isContainer(value: unknown): value is object {
  return typeof value === "object" && value !== null && !(value instanceof Numeral);
}

export function isFields(value: unknown): value is Fields {
  return isContainer(value) && !Array.isArray(value);
}

export function listOf<T>(value: T | T[] | undefined): T[] {
  if (value === undefined) return [];
  return Array.isArray(value) ? value : [value];
}

export function mapValues<A, B>(
  fields: Record<string, A>,
  change: (value: A, key: string) => B,
): Record<string, B> {
  // A spread defines each key, so even `__proto__` is then an ordinary one to assign to.
  const changed: Record<string, A | B> = { ...fields };
  for (const key in changed) changed[key] = change(changed[key] as A, key);
  return changed as Record<string, B>;
}

/** Follows own keys only, so that `vars.constructor` is as missing as any other name. */
export function valueAt(root: unknown, keys: readonly string[]): unknown {
  let value = root;
  for (const key of keys) {
    if (!isContainer(value) || !Object.hasOwn(value, key)) return undefined;
    value = (value as Fields)[key];
  }
  return value;
}

/** Far past real data, and far short of what overflows the stack of whatever walks a value. */
export const MAX_DEPTH = 200;
export const TOO_DEEP = `nested deeper than the limit of ${MAX_DEPTH} levels`;

/** The keys that lead to the first list or map past the limit, if there is one. */
export function pathPastDepth(value: unknown, room = MAX_DEPTH): (string | number)[] | undefined {
  if (!isContainer(value)) return undefined;
  if (room === 0) return [];
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
    const path = pathPastDepth((value as Fields)[key], room - 1);
    if (path) return [key, ...path];
  }
  return undefined;
}

/** The parsed value, or `undefined` when the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** `JSON.stringify`, with each `Numeral` as typed. */
export function stringifyExact(value: unknown, indent?: number): string {
  if (!hasNumerals(value)) return JSON.stringify(value, null, indent);
  // Node 20 has no JSON.rawJSON, so each goes in as marked text and then loses its quotes.
  const mark = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const marked = replaceNumerals(value, (numeral) => {
    if (numeral.isCode) return numeral.text;
    return parseJson(numeral.text) === undefined ? Number(numeral) : `${mark}${numeral.text}`;
  });
  return JSON.stringify(marked, null, indent).replace(new RegExp(`"${mark}([^"]*)"`, "g"), "$1");
}

export function hasNumerals(value: unknown): boolean {
  if (!isContainer(value)) return value instanceof Numeral;
  if (Array.isArray(value)) return value.some(hasNumerals);
  for (const key in value) if (hasNumerals((value as Fields)[key])) return true;
  return false;
}

/** A copy with each `Numeral` changed, or the value itself if it has none. */
export function replaceNumerals<T>(value: T, change: (numeral: Numeral) => unknown): T {
  const copy = (item: unknown): unknown => {
    if (item instanceof Numeral) return change(item);
    if (Array.isArray(item)) return item.map(copy);
    return isFields(item) ? mapValues(item, copy) : item;
  };
  return hasNumerals(value) ? (copy(value) as T) : value;
}

/** For code that knows no `Numeral`: a number where that loses no digit, and otherwise text. */
export function withoutNumerals<T>(value: T): T {
  return replaceNumerals(value, (numeral) =>
    numeral.isCode || numeral.isRounded ? numeral.text : Number(numeral),
  );
}

/** Whether `actual` has all that `wanted` has. Objects may hold more keys; lists match item by item. */
export function hasSubset(actual: unknown, wanted: unknown): boolean {
  if (Array.isArray(wanted)) {
    return (
      Array.isArray(actual) &&
      actual.length === wanted.length &&
      wanted.every((item, index) => hasSubset(actual[index], item))
    );
  }
  if (!isFields(wanted)) return sameScalar(actual, wanted);
  return (
    isFields(actual) && Object.entries(wanted).every(([key, item]) => hasSubset(valueAt(actual, [key]), item))
  );
}

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

export function countOf<T>(items: readonly T[], test: (item: T) => unknown): number {
  return items.reduce((count, item) => (test(item) ? count + 1 : count), 0);
}

/** The value under `key`, made and kept on first use. */
export function remember<K, V>(cache: Map<K, V>, key: K, make: () => V): V {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key) as V;
}

/** A function that computes its value on the first call only. */
export function once<T>(make: () => T): () => T {
  let kept: { value: T } | undefined;
  return () => (kept ??= { value: make() }).value;
}
