import { buildSync } from "esbuild";

const JITI = ["LICENSE", "package.json", "lib/jiti.mjs", "dist/jiti.cjs", "dist/babel.cjs"];
const ONNX = ["ort-wasm-simd-threaded.mjs", "ort-wasm-simd-threaded.wasm"];

/** Files that the bundle needs beside it, as [from, name in dist/]. */
export const ASSETS = [
  ["build/runtime/module-host.js", "module-host.js"],
  ...JITI.map((name) => [`node_modules/jiti/${name}`, `jiti/${name}`]),
  [standalone("build/providers/local-worker.js"), "local-worker.js"],
  ...ONNX.map((name) => [`node_modules/onnxruntime-web/dist/${name}`, name]),
];

/** A worker thread starts from a file of its own, which must hold all that it imports. */
function standalone(entry) {
  const outfile = entry.replace(/\.js$/, ".standalone.js");
  buildSync({ entryPoints: [entry], outfile, bundle: true, minify: true, platform: "node", format: "esm" });
  return outfile;
}
