// Derives the JSON Schemas from the TypeScript types, and compiles them with ajv ahead of time.
import Ajv from "ajv";
import standalone from "ajv/dist/standalone/index.js";
import { createGenerator } from "ts-json-schema-generator";

const ref = (name) => ({ $ref: `#/definitions/${name}` });
const when = (condition, then, otherwise) => ({
  if: condition,
  ...(then && { then }),
  ...(otherwise && { else: otherwise }),
});
const mapValues = (fields, change) =>
  Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, change(value, key)]));

const PLACEHOLDER = { type: "string", pattern: "^\\{\\{[\\s\\S]*\\}\\}$" };
const FILE = {
  type: "object",
  properties: { file: { type: "string" } },
  required: ["file"],
  additionalProperties: false,
};

/** Each of these two gives files by their names in build/. */
export function suiteFiles() {
  const suite = suiteSchemas();
  return {
    "suite.schema.json": `${JSON.stringify(suite.published, null, 1)}\n`,
    "suite/validators.js": validators(
      suite.definitions,
      { allErrors: true, verbose: true, discriminator: true },
      {
        validateSuite: "Suite",
        validateCase: "Case",
        validateGrader: "FilledGrader",
        validateTarget: "FilledTarget",
        validateUser: "FilledUser",
        validateAccepted: "Accepted",
      },
    ),
  };
}

export function recordFiles() {
  const { definitions } = generator("src/record/run.ts", "export").createSchema("Run");
  const tolerant = JSON.parse(JSON.stringify(definitions), (key, value) => {
    // A later release may add fields without raising the format version.
    if (key === "additionalProperties" && value === false) return undefined;
    if (!Array.isArray(value?.required)) return value;
    // To see that a value of any type is there would mean reading it from disk.
    const typed = (name) => Object.keys(value.properties[name]).some((word) => word !== "description");
    return { ...value, required: value.required.filter(typed) };
  });
  return { "record/validators.js": validators(tolerant, {}, { validateRun: "Run" }) };
}

function generator(path, expose) {
  return createGenerator({ path, expose, topRef: expose !== "none", skipTypeCheck: true, jsDoc: "extended" });
}

function suiteSchemas() {
  const types = generator("src/suite/config.ts", "none");
  const of = (name) => {
    const { $schema: _draft, definitions: _none, ...schema } = types.createSchema(name);
    return schema;
  };
  const graders = Object.fromEntries(
    of("GraderConfig").anyOf.map((grader) => [grader.properties.type.const, grader]),
  );
  const targets = of("TargetConfigs").properties;
  const suite = of("SuiteConfig");
  const oneCase = of("CaseConfig");
  const turn = of("TurnConfig");
  const named = (schema) => ({ ...schema, additionalProperties: ref("Grader") });
  const source = (otherwise) =>
    when(
      { type: "string" },
      undefined,
      when(
        { type: "object", required: ["file"] },
        ref("CaseFile"),
        when({ type: "object", required: ["replay"] }, ref("Replay"), otherwise),
      ),
    );
  const written = {
    Suite: withProperties(suite, {
      target: { description: suite.properties.target.description, ...ref("Target") },
      graders: named(suite.properties.graders),
      user: { description: suite.properties.user.description, ...ref("User") },
      cases: {
        description: suite.properties.cases.description,
        ...when({ type: "array" }, { items: source(ref("Case")) }, source({ type: ["array", "string"] })),
      },
    }),
    Case: withProperties(oneCase, {
      extra_graders: named(oneCase.properties.extra_graders),
      tool_results: unless(ref("File"), oneCase.properties.tool_results),
      turns: { ...oneCase.properties.turns, items: ref("Turn") },
      user: {
        description: oneCase.properties.user.description,
        ...when({ const: false }, undefined, ref("User")),
      },
    }),
    Turn: withProperties(turn, { extra_graders: named(turn.properties.extra_graders) }),
    User: indirect(suite.properties.user, false),
    CaseFile: of("CaseFile"),
    Replay: of("ReplayConfig"),
    Grader: byType(Object.keys(graders), "Grader"),
    Target: byKey(Object.keys(targets), "Target"),
    ...eachNamed(
      "Grader",
      mapValues(graders, (grader) => indirect(grader, true)),
    ),
    ...eachNamed(
      "Target",
      mapValues(targets, (target) => indirect(target, false)),
    ),
    Placeholder: PLACEHOLDER,
    File: FILE,
  };
  const { Suite, ...definitions } = written;
  return {
    published: {
      $schema: "http://json-schema.org/draft-07/schema#",
      title: "noflip suite",
      ...Suite,
      definitions,
    },
    definitions: {
      ...written,
      // Runs for each case, and a discriminator goes straight to the right type. Editors do not know the keyword.
      FilledGrader: {
        type: "object",
        required: ["type"],
        discriminator: { propertyName: "type" },
        oneOf: Object.keys(graders).map((type) => ref(`FilledGrader_${type}`)),
      },
      FilledTarget: byKey(Object.keys(targets), "FilledTarget"),
      ...eachNamed("FilledGrader", graders),
      ...eachNamed("FilledTarget", targets),
      FilledUser: of("UserConfig"),
      Accepted: of("AcceptedConfig"),
    },
  };
}

function withProperties(schema, properties) {
  return { ...schema, properties: { ...schema.properties, ...properties } };
}

/** A definition becomes a function of its own, and V8 compiles only those that a suite calls. */
function eachNamed(prefix, schemas) {
  return Object.fromEntries(Object.entries(schemas).map(([kind, schema]) => [`${prefix}_${kind}`, schema]));
}

/** `if`/`then` rather than `anyOf`: only the branch that was meant then reports errors. */
function byType(types, prefix) {
  return {
    type: "object",
    required: ["type"],
    properties: { type: { enum: types } },
    allOf: types.map((type) =>
      when({ required: ["type"], properties: { type: { const: type } } }, ref(`${prefix}_${type}`)),
    ),
  };
}

function byKey(kinds, prefix) {
  return {
    type: "object",
    oneOf: kinds.map((kind) => ({ required: [kind] })),
    allOf: kinds.map((kind) => when({ required: [kind] }, ref(`${prefix}_${kind}`))),
  };
}

function unless(condition, { description, ...schema }) {
  return Object.keys(schema).length === 0
    ? { description }
    : { description, ...when(condition, undefined, schema) };
}

/** As written, a key may hold a `{ file }`; in a grader, anything at any depth may be a placeholder. */
function indirect(schema, placeholders) {
  const fixed = ["type", "when", "tags"];
  const loosen = (property) => unless(ref("File"), placeholders ? allowPlaceholders(property) : property);
  return {
    ...schema,
    properties: mapValues(schema.properties, (property, key) =>
      fixed.includes(key) ? property : loosen(property),
    ),
  };
}

function allowPlaceholders(schema) {
  const loose = inside(schema);
  return loose.type === "string" && !loose.enum && !loose.const && !loose.pattern
    ? loose
    : unless(ref("Placeholder"), loose);
}

function inside(schema) {
  return {
    ...schema,
    ...(schema.anyOf && { anyOf: schema.anyOf.map(inside) }),
    ...(schema.items && !Array.isArray(schema.items) && { items: allowPlaceholders(schema.items) }),
    ...(schema.properties && { properties: mapValues(schema.properties, allowPlaceholders) }),
  };
}

function validators(definitions, options, exported) {
  const ajv = new Ajv({
    ...options,
    strict: false,
    strictNumbers: true,
    unicode: false,
    logger: false,
    inlineRefs: false,
    code: { source: true, esm: true },
  });
  const lean = JSON.stringify({ definitions }, (key, value) =>
    key === "description" && typeof value === "string" ? undefined : value,
  );
  ajv.addSchema(JSON.parse(lean), "all");
  const code = standalone(
    ajv,
    mapValues(exported, (name) => `all#/definitions/${name}`),
  );
  if (code.includes("require("))
    throw new Error("a validator would need ajv at run time: avoid uniqueItems and enums of objects");
  return code;
}
