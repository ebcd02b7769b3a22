import { readdirSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { models } from "../support/project.js";
import { AGENT, adopted, all, CASES, commit, edit, evidenceOf, lookUp, say, suiteOf } from "./support.js";

/** The edit breaks `a`. The provider's drift breaks `b`, whatever the prompt. */
const editAndDrift = (working) => (call) =>
  call.user === "b" || (call.user === "a" && call.system.includes("curtly")) ? say("no") : working(call);
const MIXED = { ...all("unchanged"), a: "regressed", b: "broken" };

test("a prompt edit while the provider has drifted: the edit's case is regressed, and the drift's is broken", async () => {
  const { app, server, run } = await adopted();
  edit(app, "app/prompts.mjs", "look up orders", "look up orders curtly");
  commit(app);
  server.reply = editAndDrift(lookUp);
  const result = await run();
  expect(result).toMatchObject({ code: 1, changes: MIXED, cases: { b: { cause: { kind: "provider" } } } });
  expect(result.cases.a.cause.message).toContain("call 1: the system prompt changed");
  expect(result.spend.control_calls).toBe(
    result.made.filter(({ user, system }) => user !== "bill" && !system.includes("curtly")).length,
  );
  expect(readdirSync(app.path(".noflip/checkouts"))).toEqual([".gitignore"]);
  expect(await run("--filter", "b", "--filter", "c")).toMatchObject({ code: 0, changes: { b: "broken" } });
});

test("a checkout of the base that really imports the change's code is no control", async () => {
  const files = {
    "app/package.json": { name: "support", type: "module", exports: "./agent.mjs" },
    "evals/s/entry.mjs": 'export { answer } from "support";',
    "node_modules/.keep": "",
  };
  const prepare = (app) => symlinkSync(app.path("app"), app.path("node_modules/support"));
  const { app, server, run } = await adopted({
    files,
    prepare,
    suite: suiteOf({ target: { module: "entry.mjs" } }),
  });
  server.reply = (call) => (call.system.includes("curtly") ? say("no") : lookUp(call));
  edit(app, "app/prompts.mjs", "look up orders", "look up orders curtly");
  expect(await run()).toMatchObject({ code: 1, changes: { ...all("regressed"), bill: "unchanged" } });
  expect(app.readRun(".noflip/run.json").suites[0].cases[0].no_control).toContain("does not replay");

  // Here the requests are the same, and only the answer shows whose code it is.
  app.write(AGENT);
  edit(app, "app/parse.mjs", ".say", ".say.length + ''");
  expect(await run("--fresh")).toMatchObject({ code: 1, changes: all("regressed") });
});

test("a control that crashes excuses nothing", async () => {
  const { app, server, run } = await adopted();
  edit(app, "app/prompts.mjs", "look up orders", "look up orders curtly");
  server.reply = ({ system }) => (system.includes("curtly") ? say("no") : "not JSON");
  expect(await run("--filter", "a")).toMatchObject({ code: 1, changes: { a: "regressed" } });
});

const prompted = (target, rest) => ({
  ...suiteOf(rest),
  target: { model: "openai:gpt-4.1-mini-2025-04-14", system: "Be kind.", ...target },
});

test("a model's unchanged request is carried only where its address is trusted, and only from that address", async () => {
  const { app, run } = await adopted({ suite: prompted(), reply: () => "ok" });
  expect(evidenceOf(await run())).toEqual(all("live"));
  expect(await run("--reuse")).toMatchObject({ code: 0, made: [], spend: { saved_calls: 5 } });
  app.write({ "evals/s/suite.yaml": prompted({ reuse: true }) });
  expect(evidenceOf(await run())).toEqual(all("carried"));
  Object.assign(app.env, (await models(() => "no")).env);
  expect(await run()).toMatchObject({ code: 1, changes: all("regressed") });
});

test("a model's control is the baseline's own request, and only where reuse is allowed", async () => {
  const { app, server, run } = await adopted({ suite: prompted({ reuse: true }), reply: () => "ok" });
  server.reply = editAndDrift(() => "ok");
  app.write({ "evals/s/suite.yaml": prompted({ reuse: true, system: "Answer curtly." }) });
  expect(await run()).toMatchObject({ code: 1, changes: MIXED });
  app.write({ "evals/s/suite.yaml": prompted({ system: "Answer curtly." }) });
  expect(await run()).toMatchObject({ code: 1, changes: { ...MIXED, b: "regressed" } });
});

test("the control of a changed context document comes from the base commit", async () => {
  const cases = CASES.map((each) => ({ ...each, context_documents: "policy.md" }));
  const files = { "evals/s/policy.md": "Answer at length." };
  const { app, server, run } = await adopted({
    suite: prompted({ reuse: true }, { cases }),
    files,
    reply: () => "ok",
  });
  server.reply = editAndDrift(() => "ok");
  app.write({ "evals/s/policy.md": "Answer curtly." });
  expect(await run()).toMatchObject({ code: 1, changes: MIXED });
});

test("`depends_on` carries results until one of its files, the settings or the case changes", async () => {
  const suite = (target, rest) =>
    suiteOf({
      target: { capture: undefined, depends_on: ["../../app", "!../../app/*.md"], ...target },
      ...rest,
    });
  const { app, run } = await adopted({ suite: suite() });
  app.write({ "README.md": "Hello", "app/NOTES.md": "Hello", "app/__pycache__/x.pyc": "" });
  expect(await run()).toMatchObject({ code: 0, made: [], spend: { calls: 0 } });
  app.write({
    "evals/s/suite.yaml": suite(
      {},
      { version: 2, cases: [{ id: "a", input: "another" }, ...CASES.slice(1)] },
    ),
  });
  expect(evidenceOf(await run())).toEqual({ ...all("carried"), a: "live" });
  app.write({ "evals/s/suite.yaml": suite({ env: { MODE: "new" } }) });
  expect(evidenceOf(await run())).toEqual(all("live"));
  app.write({ "evals/s/suite.yaml": suite(), "app/.settings": "not tracked yet" });
  expect(evidenceOf(await run())).toEqual(all("live"));
  app.write({ "evals/s/suite.yaml": suite({ depends_on: ["../../ap/**"] }) });
  expect(await app.noflip("run")).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/suite.yaml:\d+: no tracked file matches/),
  });
});

test("a group's result stands while its members are unaffected, and falls with their answers", async () => {
  const graders = { labels: { type: "classification", truth: "{{ expected }}", min: 1 } };
  const cases = ["a", "b"].map((id) => ({ id, input: id, expected: `ok: order ${id} is shipped` }));
  const { app, run } = await adopted({ suite: suiteOf({ graders, cases }) });
  expect(await run()).toMatchObject({ code: 0, made: [], cases: { labels: { evidence: "carried" } } });
  edit(app, "app/parse.mjs", ".say", '.say.replace("a is", "b is")');
  expect(await run()).toMatchObject({ code: 1, changes: { labels: "regressed" } });
});

test("without capture, a regression's cause lists the tracked files that changed since the baseline", async () => {
  const { app, run } = await adopted({ suite: suiteOf({ target: { capture: undefined } }) });
  edit(app, "app/tools.mjs", "is shipped", "has left");
  commit(app);
  edit(app, "app/parse.mjs", ".say", ".say.slice(2)");
  app.write({ "untracked.txt": "" });
  const { code, cases } = await run();
  expect([code, cases.a.cause.message]).toEqual([1, "app/parse.mjs, app/tools.mjs changed"]);
});
