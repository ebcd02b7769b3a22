// `buildkite-agent annotate` and `buildkite-agent artifact download`, against the stand-in in buildkite.js.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { parseArgs } from "node:util";

const flags = ["build", "step", "context", "style"];
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: Object.fromEntries(flags.map((name) => [name, { type: "string" }])),
});
const [command, , query, destination] = positionals;
const body = command === "annotate" ? await text(process.stdin) : undefined;
const response = await fetch(`${process.env.BUILDKITE_AGENT_ENDPOINT}/${command}`, {
  method: "POST",
  body: JSON.stringify({ build: process.env.BUILDKITE_BUILD_ID, ...values, query, body }),
});
const reply = await response.json();
if (!response.ok) {
  console.error(`buildkite-agent: fatal: ${reply.message}`);
  process.exit(1);
}
for (const [path, content] of Object.entries(reply)) {
  mkdirSync(dirname(join(destination, path)), { recursive: true });
  writeFileSync(join(destination, path), content);
}
