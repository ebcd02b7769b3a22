/** Prints a Markdown table, so that a result goes into the docs as it came. */
export function printTable(header, rows) {
  const line = (cells) => `| ${cells.join(" | ")} |`;
  console.log([line(header), line(header.map(() => "---")), ...rows.map(line), ""].join("\n"));
}
