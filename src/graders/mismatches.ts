import { hasSubset, isFields, valueAt } from "../values.js";

/** Where `actual` lacks what `wanted` has, one phrase a place. It is empty exactly when `hasSubset` holds. */
export function mismatches(actual: unknown, wanted: unknown, path: string): string[] {
  if (hasSubset(actual, wanted)) return [];
  if (isFields(wanted) && isFields(actual)) {
    return Object.entries(wanted).flatMap(([key, item]) =>
      mismatches(valueAt(actual, [key]), item, `${path}.${key}`),
    );
  }
  if (Array.isArray(wanted) && Array.isArray(actual) && actual.length === wanted.length)
    return wanted.flatMap((item, index) => mismatches(actual[index], item, `${path}[${index}]`));
  return [`${path} is ${JSON.stringify(actual) ?? "missing"}, not ${JSON.stringify(wanted)}`];
}
