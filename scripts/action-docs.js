// Writes the reference of inputs and outputs in docs/github.md from action.yml: node scripts/action-docs.js
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parse } from "yaml";

const REFERENCE = /(?<=<!-- generated from action\.yml -->\n)[^]*?(?=<!-- end -->)/;

export function withReference(page) {
  const { inputs, outputs } = parse(readFileSync(new URL("../action.yml", import.meta.url), "utf8"));
  const lines = [
    "| input | default | meaning |",
    "|---|---|---|",
    ...Object.entries(inputs).map(
      ([name, { default: value, description }]) =>
        `| \`${name}\` | ${value ? `\`${value}\`` : ""} | ${description} |`,
    ),
    "",
    "| output | meaning |",
    "|---|---|",
    ...Object.entries(outputs).map(([name, { description }]) => `| \`${name}\` | ${description} |`),
  ];
  return page.replace(REFERENCE, () => `\n${lines.join("\n")}\n\n`);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const page = new URL("../docs/github.md", import.meta.url);
  writeFileSync(page, withReference(readFileSync(page, "utf8")));
}
