// Bundles the HTML report's page into one module of strings, which src/report/html.ts inlines.
import { hash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

/** Their licences ask for a notice in every copy, and every report is a copy. */
const LIBRARIES = ["diff", "preact", "safe-stable-stringify"];

export async function writeViewer() {
  const notices = LIBRARIES.map(
    (name) => `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}`,
  );
  const { outputFiles } = await build({
    entryPoints: ["src/report/html/page/main.tsx"],
    outdir: "build",
    write: false,
    bundle: true,
    minify: true,
    target: ["chrome123", "firefox120", "safari17.5"],
    legalComments: "none",
    // A browser turns CRLF into LF before it checks the script's hash.
    footer: { js: `/*\n${notices.join("\n").replaceAll("\r", "")}*/` },
  });
  const inline = (extension) => {
    const { text } = outputFiles.find(({ path }) => path.endsWith(extension));
    if (/<\/(script|style)|<!--/i.test(text)) throw new Error(`the page's ${extension} cannot be inlined`);
    return JSON.stringify({ text, hash: `sha256-${hash("sha256", text, "base64")}` });
  };
  writeFileSync(
    "build/report/html/viewer.js",
    `export const script = ${inline(".js")};\nexport const style = ${inline(".css")};\n`,
  );
}
