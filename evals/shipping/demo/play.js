// `npm start`: plays the shipping example through the real CLI, in a temporary copy. It needs no install,
// key or network. `npm start -- --html report.html` keeps a report.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { startScriptedModel } from "./scripted-model.js";

const EXAMPLE = resolve(import.meta.dirname, "..");
const CLI = resolve(EXAMPLE, "../..", process.env.NOFLIP_DIST ?? "dist", "cli.js");

const flags = reportFlags();
const dir = mkdtempSync(join(tmpdir(), "noflip-demo-"));
process.on("exit", () => rmSync(dir, { recursive: true, force: true }));
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(3));
process.stdout.on("error", () => {});
const model = await startScriptedModel();

/** The copy is removed, so a report that was asked for goes where the demo was started. */
function reportFlags() {
  const file = { type: "string" };
  try {
    const { values } = parseArgs({ options: { html: file, markdown: file, junit: file } });
    return Object.entries(values).flatMap(([name, path]) => [`--${name}`, resolve(path)]);
  } catch (error) {
    console.error(`${error.message}\nThe demo takes --html FILE, --markdown FILE and --junit FILE.`);
    return process.exit(2);
  }
}

async function noflip(args, stdout) {
  const env = { ...process.env, ...model.env, NO_PROXY: "127.0.0.1", no_proxy: "127.0.0.1" };
  const child = spawn(process.execPath, [CLI, ...args, "--concurrency", "4"], {
    cwd: dir,
    env,
    stdio: ["ignore", stdout, "inherit"],
  });
  const [code] = await once(child, "close");
  return code;
}

function passedIn(file) {
  const [{ cases }] = JSON.parse(readFileSync(join(dir, ".noflip", file), "utf8")).suites;
  return cases.filter(({ trials }) => trials.at(-1).status === "pass").length;
}

function expect(what, found, told) {
  if (found === told) return;
  console.error(`\nThe demo did not go as told: ${what} is ${found}, not ${told}.`);
  process.exit(1);
}

console.log(`noflip demo: an assistant that tells customers when their orders ship (evals/shipping).
The model and the judge are scripted and local, and their answers were written for this example,
so the costs shown are notional. The engine and the OpenAI SDK are the real ones.

1. On the base branch: noflip baseline`);
cpSync(EXAMPLE, join(dir, "evals/shipping"), { recursive: true });
expect("the baseline's exit code", await noflip(["baseline"], "ignore"), 0);
expect("the number that pass under the first prompt", passedIn("baseline.json"), 16);

console.log(`The first prompt passes 16 of 20 cases.

2. A pull request makes the prompt friendlier: noflip run`);
cpSync(join(EXAMPLE, "demo/friendlier-prompt.md"), join(dir, "evals/shipping/prompt.md"));
const before = model.calls.target;
expect("the gate's exit code", await noflip(["run", ...flags], "inherit"), 1);
expect("the number that pass under the friendlier prompt", passedIn("run.json"), 17);
expect("the number of calls to the target", model.calls.target - before, 25);
model.close();

console.log(`The total rose from 16 to 17, so a threshold on the pass rate would have let this merge.
noflip exited 1, since two cases that always passed now fail. That took 25 calls to the target:
one for each case, and one rerun for each of the five that flipped.

The demo's copy is gone. To see the answers side by side: npm start -- --html report.html`);
