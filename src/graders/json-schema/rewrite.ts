import type { InputError } from "../../errors.js";
import { type Fields, isFields, valueAt } from "../../values.js";
import type { Inspection, SchemaNode } from "./inspect.js";
import { KEYWORDS } from "./keywords.js";

/** Where ajv departs from the specification, says the same thing in a way that it gets right, or else refuses. */
export function rewriteForAjv({ nodes, declared }: Inspection): void {
  const having = (key: string): SchemaNode[] => nodes.filter(({ schema }) => schema[key] !== undefined);
  const [unevaluatedItems] = having("unevaluatedItems");
  if (unevaluatedItems && having("contains").length > 0)
    throw unsupported(unevaluatedItems, "unevaluatedItems", "in a schema that also uses contains");
  const tracksEvaluated = unevaluatedItems !== undefined || having("unevaluatedProperties").length > 0;
  for (const node of having("$recursiveRef")) {
    const anchors = having("$recursiveAnchor").filter(({ schema }) => schema.$recursiveAnchor);
    makeStatic(node, "$recursiveRef", anchors);
  }
  for (const node of having("$dynamicRef")) {
    const name = String(node.schema.$dynamicRef).split("#")[1];
    const anchors = having("$dynamicAnchor").filter(({ schema }) => schema.$dynamicAnchor === name);
    makeStatic(node, "$dynamicRef", anchors);
  }
  for (const node of nodes) {
    const { schema } = node;
    if (declared === "7" && schema.$ref !== undefined) refuseSiblings(node);
    // Beside an `$id`, a `$ref` sends ajv round in circles.
    if (schema.$id !== undefined && schema.$ref !== undefined) replace(schema, "$ref", { $ref: schema.$ref });
    if (Array.isArray(schema.enum) && schema.enum.length === 0) replace(schema, "enum", false);
    const proto = valueAt(schema, ["properties", "__proto__"]);
    if (proto !== undefined && isFields(schema.properties))
      schema.patternProperties = { ...(schema.patternProperties as Fields), "^__proto__$": proto };
    if (tracksEvaluated && schema.if !== undefined) guardCondition(schema);
  }
}

function replace(schema: Fields, key: string, rule: Fields | boolean): void {
  delete schema[key];
  schema.allOf = [...((schema.allOf as unknown[] | undefined) ?? []), rule];
}

/** With at most one anchor to choose from, a dynamic reference is an ordinary one. */
function makeStatic(node: SchemaNode, key: string, anchors: SchemaNode[]): void {
  if (anchors.length > 1) throw unsupported(node, key, "where several schemas have its anchor");
  const reference = String(node.schema[key]);
  // ajv does not find an anchor at the top of a document by its name.
  const atTop =
    key === "$dynamicRef" && anchors[0]?.schema.$id !== undefined && anchors[0].base === node.base;
  replace(node.schema, key, { $ref: atTop && reference.startsWith("#") ? "#" : reference });
}

/** ajv counts what an `if` looked at as evaluated even when it did not hold. `not` keeps that from it. */
function guardCondition(schema: Fields): void {
  // oxlint-disable-next-line unicorn/no-thenable
  // biome-ignore lint/suspicious/noThenProperty: it is a keyword of JSON Schema
  schema.then = { allOf: [schema.if, schema.then ?? true] };
  schema.if = { not: { not: schema.if } };
}

function refuseSiblings({ schema, place }: SchemaNode): void {
  const ignored = Object.keys(schema).find((key) => key !== "$ref" && !KEYWORDS.get(key)?.inert);
  if (ignored === undefined) return;
  throw place
    .at(ignored)
    .error(`draft 7 ignores ${ignored} beside a $ref, so it would check nothing`, "Put the two in an allOf.");
}

function unsupported({ place }: SchemaNode, key: string, where: string): InputError {
  return place
    .at(key)
    .error(`${key} is not supported ${where}`, "Write the rule another way, or check it in a script grader.");
}
