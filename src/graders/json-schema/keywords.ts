import { isFields } from "../../values.js";

export type Draft = "7" | "2019-09" | "2020-12";
export const DRAFTS: Draft[] = ["7", "2019-09", "2020-12"];

export interface Shape {
  /** Completes "must be". */
  name: string;
  fits(value: unknown): boolean;
  /** Where the value holds further schemas: it is one, or each of its items or properties is. */
  holds?: "itself" | "parts";
}

export interface Keyword {
  shape: Shape;
  drafts: Draft[];
  /** It says nothing about which values are valid. */
  inert?: boolean;
}

export const TYPES = ["array", "boolean", "integer", "null", "number", "object", "string"];

export const isSchema = (value: unknown): boolean => typeof value === "boolean" || isFields(value);
const isText = (value: unknown): boolean => typeof value === "string";
const isNames = (value: unknown): boolean => Array.isArray(value) && value.every(isText);
const isType = (value: unknown): boolean => TYPES.includes(value as string);
const isFilled = (value: unknown): value is unknown[] => Array.isArray(value) && value.length > 0;

const anything: Shape = { name: "anything", fits: () => true };
const text: Shape = { name: "text", fits: isText };
const flag: Shape = { name: "true or false", fits: (value) => typeof value === "boolean" };
const number: Shape = { name: "a number", fits: Number.isFinite };
const positive: Shape = {
  name: "a number above 0",
  fits: (value) => Number.isFinite(value) && Number(value) > 0,
};
const count: Shape = {
  name: "a whole number",
  fits: (value) => Number.isInteger(value) && Number(value) >= 0,
};
const list: Shape = { name: "a list", fits: Array.isArray };
const names: Shape = { name: "a list of property names", fits: isNames };
const nameLists: Shape = {
  name: "a map of lists of property names",
  fits: (value) => isFields(value) && Object.values(value).every(isNames),
};
const types: Shape = {
  name: `one of ${TYPES.map((type) => `"${type}"`).join(", ")}, or a list of them`,
  fits: (value) => isType(value) || (isFilled(value) && value.every(isType)),
};
const schema: Shape = { name: "a schema", fits: isSchema, holds: "itself" };
const schemas: Shape = { name: "a list of schemas", fits: isFilled, holds: "parts" };
const named: Shape = { name: "a map of schemas", fits: isFields, holds: "parts" };

const UNTIL_2019: Draft[] = ["7", "2019-09"];
const SINCE_2019: Draft[] = ["2019-09", "2020-12"];

const group = (keys: string, shape: Shape, drafts = DRAFTS, inert = false): [string, Keyword][] =>
  keys.split(" ").map((key) => [key, { shape, drafts, inert }]);

/** What the meta-schemas say, as a table: compiling one of those takes longer than a whole small run. */
export const KEYWORDS = new Map<string, Keyword>([
  ...group("$schema $id $comment title description contentEncoding contentMediaType", text, DRAFTS, true),
  ...group("default examples contentSchema $vocabulary", anything, DRAFTS, true),
  ...group("readOnly writeOnly deprecated", flag, DRAFTS, true),
  ...group("definitions $defs", named, DRAFTS, true),
  ...group("$anchor", text, SINCE_2019, true),
  ...group("$recursiveAnchor", flag, ["2019-09"], true),
  ...group("$dynamicAnchor", text, ["2020-12"], true),
  ...group("$ref pattern format", text),
  ...group("$recursiveRef", text, ["2019-09"]),
  ...group("$dynamicRef", text, ["2020-12"]),
  ...group("type", types),
  ...group("const", anything),
  ...group("enum", list),
  ...group("required", names),
  ...group("uniqueItems nullable", flag),
  ...group("multipleOf", positive),
  ...group("minimum maximum exclusiveMinimum exclusiveMaximum", number),
  ...group("minLength maxLength minItems maxItems minProperties maxProperties", count),
  ...group("minContains maxContains", count, SINCE_2019),
  ...group("items contains additionalProperties propertyNames not if then else", schema),
  ...group("additionalItems", schema, UNTIL_2019),
  ...group("unevaluatedItems unevaluatedProperties", schema, SINCE_2019),
  ...group("allOf anyOf oneOf", schemas),
  ...group("prefixItems", schemas, ["2020-12"]),
  ...group("properties patternProperties dependencies", named),
  ...group("dependentSchemas", named, SINCE_2019),
  ...group("dependentRequired", nameLists, SINCE_2019),
]);

const TUPLE: Keyword = { shape: schemas, drafts: UNTIL_2019 };

export function keywordOf(key: string, value: unknown): Keyword | undefined {
  return key === "items" && Array.isArray(value) ? TUPLE : KEYWORDS.get(key);
}
