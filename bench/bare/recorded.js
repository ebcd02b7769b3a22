// The least that a script can do for a recorded case: a regex, a substring and a JSON schema, with the results saved.
import { readFileSync, writeFileSync } from "node:fs";
import Ajv from "ajv";

const read = (name) => readFileSync(`evals/bench/${name}`, "utf8");
const rows = (name) =>
  read(name)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const validate = new Ajv().compile(JSON.parse(read("schema.json")));
const outputs = new Map(rows("outputs.jsonl").map(({ id, output }) => [id, output]));
const results = rows("cases.jsonl").map(({ id, expected }) => {
  const output = outputs.get(id);
  return {
    id,
    pass: /3.5 working days/.test(output) && output.includes(expected.order) && validate(JSON.parse(output)),
  };
});
writeFileSync("results.json", JSON.stringify(results));
process.exitCode = results.every(({ pass }) => pass) ? 0 : 1;
