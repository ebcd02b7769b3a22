import { cpSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** Copies the declarations of src/index.ts, and those that they import, from build/ to dist/types/. */
export function writeTypes() {
  const files = new Set(["index.d.ts"]);
  for (const file of files) {
    cpSync(join("build", file), join("dist/types", file));
    for (const [, path] of readFileSync(join("build", file), "utf8").matchAll(
      /(?:from |import\()"([^"]+)"/g,
    )) {
      // The package has no dependencies, so a user's compiler could not follow any other import.
      if (!path.startsWith(".")) throw new Error(`the public types must not import ${path}, as ${file} does`);
      files.add(join(dirname(file), path.replace(/\.js$/, ".d.ts")));
    }
  }
}
