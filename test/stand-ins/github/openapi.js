import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import Ajv from "ajv";

const file = createRequire(import.meta.url).resolve("@octokit/openapi/generated/api.github.com.json");
const description = JSON.parse(readFileSync(file, "utf8"));
const options = { strict: false, validateFormats: false };
const bodies = new Ajv(options);
const parameters = new Ajv({ ...options, coerceTypes: true });

/** Literal paths before templated ones, as a router takes them. */
const OPERATIONS = Object.entries(description.paths)
  .filter(([path]) => path.startsWith("/repos/"))
  .map(([path, methods]) => ({
    methods,
    pattern: new RegExp(
      `^${path.replace(/\{([\w-]+)\}/g, (_, name) => `(?<${name.replaceAll("-", "_")}>[^/]+)`)}$`,
    ),
    holes: path.split("{").length,
  }))
  .sort((a, b) => a.holes - b.holes);

function resolved(node) {
  if (Array.isArray(node)) return node.map(resolved);
  if (typeof node !== "object" || node === null) return node;
  if (node.$ref)
    return resolved(
      node.$ref
        .split("/")
        .slice(1)
        .reduce((parent, key) => parent[key], description),
    );
  return Object.fromEntries(Object.entries(node).map(([key, value]) => [key, resolved(value)]));
}

function compile({ parameters: listed = [], requestBody }) {
  const all = resolved(listed);
  const schema = resolved(requestBody?.content["application/json"].schema);
  return {
    parameters: parameters.compile({
      type: "object",
      properties: Object.fromEntries(
        all.map(({ name, schema }) => [name, schema.oneOf ? { anyOf: schema.oneOf } : schema]),
      ),
      required: all.filter(({ required }) => required).map(({ name }) => name),
      additionalProperties: false,
    }),
    // GitHub ignores keys that it does not know, which is how a misspelt one would go unnoticed.
    body: bodies.compile(schema ? { ...schema, additionalProperties: false } : false),
    needsBody: requestBody?.required,
  };
}

/** What is wrong with a request, by GitHub's published OpenAPI description. */
export function validateRequest({ method, path, url, body }) {
  const found = OPERATIONS.find(
    ({ pattern, methods }) => methods[method.toLowerCase()] && pattern.test(path),
  );
  if (!found) return [`GitHub has no ${method} ${path}`];
  const operation = found.methods[method.toLowerCase()];
  const check = (operation.compiled ??= compile(operation));
  const given = { ...found.pattern.exec(path).groups, ...Object.fromEntries(url.searchParams) };
  const errors = [
    ...(check.parameters(given) ? [] : check.parameters.errors),
    ...((body === undefined && !check.needsBody) || check.body(body) ? [] : check.body.errors),
  ];
  return errors.map(
    ({ instancePath, message, params }) =>
      `${method} ${path}: ${instancePath} ${message} ${JSON.stringify(params)}`,
  );
}
