import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, ROOT } from "../support/project.js";

/** Records a baseline of an example, makes the edit that its README suggests, and runs it. */
async function broken(example, file, from) {
  const app = project();
  cpSync(join(ROOT, "evals", example), app.path("evals"), { recursive: true });
  const { suites } = await app.json("baseline");
  expect(suites.map(({ passed, total }) => total - passed)).toEqual(suites.map(() => 0));
  app.write({ [file]: app.read(file).replace(from, "") });
  const { code, cases } = await app.json("run");
  expect(code).toBe(1);
  return Object.values(cases)
    .filter(({ change }) => change !== "unchanged")
    .map(({ id, graders }) => [
      id,
      graders.filter(({ status }) => status === "fail").map(({ name }) => name),
    ]);
}

test.skipIf(spawnSync("python3", ["--version"]).status !== 0)("the returns example", async () => {
  expect(await broken("returns", "evals/agent.py", ', "gift card"')).toEqual([
    ["gift-card", ["label", "mentions", "hands_off", "order_ends"]],
  ]);
});

test("the traces example", async () => {
  expect(await broken("traces", "evals/replay/assistant.ts", /.*found\.reserved.*/)).toEqual([
    ["reserved/turn-2", ["no_call"]],
  ]);
});
