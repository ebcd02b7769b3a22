// Type-checks src/ and writes it to build/, with the code that is generated from it.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { writeSchemas } from "./schemas.js";
import { writeViewer } from "./viewer.js";

rmSync("build", { recursive: true, force: true });
try {
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc"], { stdio: "inherit" });
} catch {
  process.exit(1);
}
writeSchemas();
await writeViewer();
