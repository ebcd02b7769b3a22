import type { InputError } from "../../errors.js";
import { type Fields, valueAt } from "../../values.js";
import type { SchemaSet } from "./documents.js";
import { documentUrl, type SchemaNode } from "./inspect.js";
import { KEYWORDS } from "./keywords.js";

/** Where ajv departs from the specification, says the same thing in a way that it gets right, or else refuses. */
export function rewriteForAjv({ documents, inspection: { nodes, declared } }: SchemaSet): void {
  const tops = [...documents.values()];
  const having = (key: string): SchemaNode[] => nodes.filter(({ schema }) => schema[key] !== undefined);
  const [unevaluatedItems] = having("unevaluatedItems");
  if (unevaluatedItems && having("contains").length > 0)
    throw unsupported(unevaluatedItems, "unevaluatedItems", "in a schema that also uses contains");
  const tracksEvaluated = unevaluatedItems !== undefined || having("unevaluatedProperties").length > 0;
  for (const node of having("$recursiveRef")) makeStatic(node, "$recursiveRef", recursiveTarget(node, nodes));
  for (const node of having("$dynamicRef")) makeStatic(node, "$dynamicRef", dynamicTarget(node, nodes));
  for (const node of nodes) {
    const { schema } = node;
    if (declared === "7" && schema.$ref !== undefined) refuseSiblings(node, tops);
    restate(schema);
    if (tracksEvaluated && schema.if !== undefined) guardCondition(schema);
  }
}

function restate(schema: Fields): void {
  const { $id, $ref, contains, minContains, maxContains, uniqueItems } = schema;
  // Beside an `$id`, a `$ref` sends ajv round in circles.
  if ($id !== undefined && $ref !== undefined) replace(schema, "$ref", { $ref });
  if (Array.isArray(schema.enum) && schema.enum.length === 0) replace(schema, "enum", false);
  // Given an empty list, `contains` repeats the result that it had for the list before.
  if (contains !== undefined && minContains !== 0) schema.minItems ||= 1;
  // After a tuple, ajv may pass over these two when the list is the shorter.
  if (Array.isArray(schema.prefixItems ?? schema.items)) {
    if (uniqueItems) replace(schema, "uniqueItems", { uniqueItems });
    if (contains !== undefined) replace(schema, "contains", { contains, minContains, maxContains });
  }
  const proto = valueAt(schema, ["properties", "__proto__"]);
  if (proto !== undefined)
    schema.patternProperties = { ...(schema.patternProperties as Fields), "^__proto__$": proto };
}

function replace(schema: Fields, key: string, rule: Fields | boolean): void {
  delete schema[key];
  schema.allOf = [...((schema.allOf as unknown[] | undefined) ?? []), rule];
}

function makeStatic(node: SchemaNode, key: string, target: string | undefined): void {
  if (target === undefined)
    throw unsupported(node, key, "where its target depends on the path that led to it");
  replace(node.schema, key, { $ref: target });
}

/** Of the anchors that a dynamic reference may mean, the outermost wins, and every path starts at the root. */
function winnerOf(anchors: SchemaNode[], nodes: SchemaNode[]): SchemaNode | undefined {
  return anchors.length === 1 ? anchors[0] : anchors.find(({ base }) => base === nodes[0]?.base);
}

function recursiveTarget(node: SchemaNode, nodes: SchemaNode[]): string | undefined {
  const anchors = nodes.filter(({ schema }) => schema.$recursiveAnchor === true && schema.$id !== undefined);
  return anchors.some(({ base }) => base === node.base) ? winnerOf(anchors, nodes)?.base : "#";
}

function dynamicTarget(node: SchemaNode, nodes: SchemaNode[]): string | undefined {
  const reference = String(node.schema.$dynamicRef);
  const name = reference.split("#")[1] ?? "";
  const anchors = nodes.filter(({ schema }) => schema.$dynamicAnchor === name);
  const first = documentUrl(reference, node.base);
  if (!anchors.some(({ base }) => base === first)) return reference;
  const winner = winnerOf(anchors, nodes);
  // ajv does not find an anchor at the top of a document by its name.
  return winner && (winner.schema.$id === undefined ? `${winner.base}#${name}` : winner.base);
}

/** ajv counts what an `if` looked at as evaluated even when it did not hold. `not` keeps that from it. */
function guardCondition(schema: Fields): void {
  // biome-ignore lint/suspicious/noThenProperty: it is a keyword of JSON Schema
  schema.then = { allOf: [schema.if, schema.then ?? true] }; // oxlint-disable-line unicorn/no-thenable
  schema.if = { not: { not: schema.if } };
}

function refuseSiblings({ schema, place }: SchemaNode, tops: unknown[]): void {
  const movesBase = !tops.includes(schema) && typeof schema.$id === "string" && !schema.$id.startsWith("#");
  const ignored = movesBase
    ? "$id"
    : Object.keys(schema).find((key) => key !== "$ref" && !KEYWORDS.get(key)?.inert);
  if (ignored === undefined) return;
  throw place.at(ignored).error(`draft 7 ignores ${ignored} beside a $ref`, "Put the two in an allOf.");
}

function unsupported({ place }: SchemaNode, key: string, where: string): InputError {
  return place
    .at(key)
    .error(`${key} is not supported ${where}`, "Write the rule another way, or check it in a script grader.");
}
