import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { buildSync } from "esbuild";
import { NOTICES as VIEWER_NOTICES } from "./viewer.js";

const JITI = ["LICENSE", "package.json", "lib/jiti.mjs", "dist/jiti.cjs", "dist/babel.cjs"];
const ONNX = ["ort-wasm-simd-threaded.mjs", "ort-wasm-simd-threaded.wasm"];

/** Files that the bundle needs beside it, as [from, name in dist/]. */
export const ASSETS = [
  ["build/programs/module-host.js", "module-host.js"],
  ...readdirSync("src", { recursive: true })
    .filter((path) => /\.(py|mjs)$/.test(path))
    .map((path) => [`src/${path}`, basename(path)]),
  ...JITI.map((name) => [`node_modules/jiti/${name}`, `jiti/${name}`]),
  [standalone("build/providers/embeddings/local-worker.js"), "local-worker.js"],
  ...ONNX.map((name) => [`node_modules/onnxruntime-web/dist/${name}`, name]),
];

/** onnxruntime-web ships no licence file, only a header that names the MIT licence and its holder. */
const ONNX_LICENCE = readFileSync("LICENSE", "utf8").replace(
  /^Copyright .*/m,
  "Copyright (c) Microsoft Corporation",
);

/** The licences of what those files and the HTML report hold. */
export const NOTICES = [
  "",
  ...["jiti", "long", "protobufjs"].map(
    (name) => `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}`,
  ),
  `onnxruntime-web\n\n${ONNX_LICENCE}`,
  VIEWER_NOTICES,
].join("\n\n");

/** A worker starts from a file of its own, which must hold all that it imports. */
function standalone(entry) {
  const outfile = entry.replace(/\.js$/, ".standalone.js");
  buildSync({ entryPoints: [entry], outfile, bundle: true, minify: true, platform: "node", format: "esm" });
  return outfile;
}
