import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { DIST, project } from "../support/project.js";

const SUITE = {
  version: 1,
  target: { command: [process.execPath, "app.cjs"] },
  graders: { says: { type: "exact", value: "yes" } },
  cases: [{ id: "a", input: "?" }],
};

/** `idle(n)` waits for the end of the nth run, and then long enough for a further one to have begun. */
function watching(p, ...flags) {
  const { child, done } = p.start(join(DIST, "cli.js"), ["run", "--watch", ...flags]);
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  const count = (text) => log.split(text).length - 1;
  return {
    async idle(runs) {
      await vi.waitFor(() => expect(count("Watching for changes")).toBeGreaterThanOrEqual(runs), 20_000);
      await sleep(600);
      expect(count("Changed:")).toBe(runs - 1);
    },
    stop: () => child.kill("SIGINT") && done,
  };
}

test("runs again on a change, survives a broken suite, and ignores its own reports", async () => {
  const p = project({ "evals/a/suite.yaml": SUITE, "evals/a/app.cjs": "console.log('yes')" });
  const watcher = watching(p, "--markdown", "report.md", "--out", "run.json");
  await watcher.idle(1);
  p.write({ "evals/a/suite.yaml": { ...SUITE, gradres: {} } });
  await watcher.idle(2);
  p.write({ "evals/a/suite.yaml": SUITE, "evals/a/app.cjs": "console.log('no')" });
  await watcher.idle(3);
  const { code, stdout, stderr } = await watcher.stop();
  expect(stderr).toContain("gradres");
  expect(stdout).toMatch(/ PASS .* UNDECIDED /s);
  expect(code).toBe(3);
}, 60_000);

test("does not loop on what the target writes", async () => {
  const app = `const fs = require("fs");
    fs.appendFileSync("old.log", "x");
    fs.writeFileSync(Date.now() + ".log", "x");
    console.log("yes");`;
  const p = project({ "evals/a/suite.yaml": SUITE, "evals/a/app.cjs": app, "evals/a/old.log": "" });
  const watcher = watching(p);
  // One further run shows that old.log is the target's, and no person's edit.
  await watcher.idle(2);
  p.write({ "evals/a/app.cjs": `${app}\n` });
  await watcher.idle(3);
  const { code, stderr } = await watcher.stop();
  expect([code, stderr]).toEqual([0, expect.stringContaining("old.log changes whenever the suites run")]);
}, 60_000);

test("an edit made during a run is not lost", async () => {
  const app = `const fs = require("fs");
    fs.writeFileSync("started", "");
    const answer = fs.readFileSync("answer.txt", "utf8");
    const wait = () => fs.readFileSync("answer.txt", "utf8") === "yes" ? console.log(answer) : setTimeout(wait, 20);
    wait();`;
  const p = project({ "evals/a/suite.yaml": SUITE, "evals/a/app.cjs": app, "evals/a/answer.txt": "no" });
  const watcher = watching(p);
  await vi.waitFor(() => expect(p.has("evals/a/started")).toBe(true), 20_000);
  p.write({ "evals/a/answer.txt": "yes" });
  await watcher.idle(2);
  expect((await watcher.stop()).stdout).toMatch(/ UNDECIDED .* PASS /s);
}, 60_000);
