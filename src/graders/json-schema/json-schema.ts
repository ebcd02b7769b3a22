import type { ErrorObject, ValidateFunction } from "ajv";
import { messageOf } from "../../errors.js";
import { bounded } from "../../runtime/bounded.js";
import { isDataFile, readDocument } from "../../suite/documents.js";
import type { Placed } from "../../suite/place.js";
import type { Site } from "../../suite/site.js";
import { listSome } from "../../text.js";
import { type Fields, parseJson, remember } from "../../values.js";
import type { Check, CommonConfig, Outcome, Subject } from "../grader.js";
import { perRuntime } from "../per-runtime.js";
import { compileSchemas } from "./compile.js";
import { gatherSchemas } from "./documents.js";

/** Passes when the whole output is JSON that a schema allows. */
export interface JsonSchemaConfig extends CommonConfig {
  type: "json_schema";
  /** In draft 7, 2019-09 or 2020-12. `{}` allows any JSON. */
  schema: Fields | boolean | string;
}

const EXPECTED = "JSON that the schema allows";

/** Cases that bring their own graders often bring the same schema. */
const compiled = perRuntime(() => new Map<string, Promise<ValidateFunction>>());

export async function prepare({ schema }: JsonSchemaConfig, site: Site): Promise<Check> {
  const root = await sourceOf(schema, site);
  const set = await gatherSchemas(root, site);
  const validators = compiled(site.runtime);
  const validate = await remember(validators, JSON.stringify([...set.documents]), () =>
    compileSchemas(set, root.place),
  );
  const check = ({ text, selected }: Subject): Outcome => {
    let json: unknown;
    try {
      json = selected ? selected.value : JSON.parse(text);
    } catch (error) {
      return { status: "fail", reason: notJson(text, error), expected: EXPECTED, received: text };
    }
    if (validate(json)) return { status: "pass", reason: `is ${EXPECTED}`, received: text };
    const faults = new Set(validate.errors?.filter(({ keyword }) => keyword !== "if").map(describe));
    return { status: "fail", reason: listSome([...faults]), expected: EXPECTED, received: text };
  };
  return { grade: (subject) => bounded(validate, () => check(subject)) };
}

/** A `{ file }` is read again for its place: errors name its lines, and its references start from its folder. */
function sourceOf(schema: JsonSchemaConfig["schema"], site: Site): Placed | Promise<Placed> {
  const place = site.place.at("schema");
  const file = place.at("file").typed;
  if (file !== undefined && isDataFile(file)) return readDocument(site.runtime.cwd, site.locate(file));
  return { value: typeof schema === "string" ? (parseJson(schema) ?? schema) : schema, place };
}

/** The parser's own message quotes a few characters of the text, which could be part of a secret. */
function notJson(text: string, error: unknown): string {
  if (text.trim() === "") return "is empty, which is not JSON";
  if (text.trimStart().startsWith("```")) return "is not JSON: it is inside a Markdown code fence";
  if (messageOf(error).includes("after JSON")) return "is not JSON: more text follows the value";
  const position = /at position (\d+)/.exec(messageOf(error))?.[1];
  return position ? `is not JSON from character ${Number(position) + 1}` : "is not JSON";
}

function describe({ instancePath, keyword, message, params, data }: ErrorObject): string {
  const path = instancePath
    .split("/")
    .slice(1)
    .map((key) => (/^\d+$/.test(key) ? `[${key}]` : `.${key.replaceAll("~1", "/").replaceAll("~0", "~")}`));
  const at = `$${path.join("")}`;
  const extra = params.additionalProperty ?? params.unevaluatedProperty;
  if (extra !== undefined) return `${at} must not have the property "${extra}"`;
  const rules: Record<string, string> = {
    enum: `must be one of ${JSON.stringify(params.allowedValues)}`,
    const: `must be ${JSON.stringify(params.allowedValue)}`,
    "false schema": "is not allowed",
  };
  const came = typeof data === "object" && data !== null ? "" : ` but is ${JSON.stringify(data)}`;
  return `${at} ${rules[keyword] ?? message}${keyword === "false schema" ? "" : came}`;
}
