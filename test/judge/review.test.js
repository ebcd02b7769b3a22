import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { verdict } from "../stand-ins/models.js";
import { DIST, project } from "../support/project.js";
import { judge, judged, live, section, suiteFiles } from "./support.js";

const withTmux = test.skipIf(spawnSync("tmux", ["-V"]).status !== 0);
const LABELS = "evals/shop/labels/helpful.jsonl";
const saved = (app, file = LABELS) =>
  app
    .read(file)
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

/** `noflip review` in a real terminal, on a tmux server of its own. The pane stays when it ends. */
function review(app, ...args) {
  const socket = app.path(`tmux-${process.hrtime.bigint()}`);
  const tmux = (...command) =>
    execFileSync("tmux", ["-u", "-f", "/dev/null", "-S", socket, ...command], {
      cwd: app.dir,
      env: app.env,
      encoding: "utf8",
    });
  const cli = [process.execPath, join(DIST, "cli.js"), "review", ...args];
  tmux("set", "-g", "remain-on-exit", "on", ";", "new-session", "-d", "-x", "100", "-y", "24", ...cli);
  onTestFinished(() => tmux("kill-server"));
  const self = {
    tmux,
    /** The screen, once it shows this. */
    shows: (text) =>
      vi.waitFor(
        () => {
          const screen = tmux("capture-pane", "-p", "-S", "-5");
          expect(screen).toMatch(text);
          return screen;
        },
        { timeout: 15_000, interval: 25 },
      ),
    press(keys, next) {
      tmux("send-keys", ...keys.split(" "));
      return self.shows(next);
    },
    kill: (signal) => process.kill(Number(tmux("display", "-p", "#{pane_pid}")), signal),
  };
  return self;
}

withTmux("labels are blind, come hardest first, survive any interruption, and feed calibrate", async () => {
  const verdicts = { one: "pass", two: "fail", three: "pass", four: "fail", murky: "unknown" };
  let wavers = 0;
  const { app } = await live(
    {
      answer: ({ user }) => `reply to ${user}`,
      rule: (call) => verdict(verdicts[section(call, "input")] ?? (wavers++ ? "pass" : "fail"), "TELLTALE"),
    },
    { helpful: judge() },
    [...Object.keys(verdicts), "wavers"],
  );
  await app.noflip("baseline");

  const first = review(app);
  const screen = await first.shows("1 of 6");
  expect(screen).toMatch(/Rubric\n +Is helpful\.\n\nInput\n +(\w+)\n\nAnswer\n +reply to \1\n/);
  expect(screen.replace(/\[p\].*/, "")).not.toMatch(/TELLTALE|pass|fail|unknown/);
  await first.press("f", "2 of 6");
  await first.press("p", "3 of 6");
  first.kill("SIGKILL");
  expect(saved(app).map(({ label }) => label)).toEqual(["fail", "pass"]);
  expect(new Set(saved(app).map(({ id }) => id))).toEqual(new Set(["murky", "wavers"]));

  const second = review(app);
  await second.shows("1 of 4");
  await second.press("p C-c", `Saved 1 label in ${LABELS}; 3 to go`);
  const third = review(app);
  await third.shows("1 of 3");
  await third.press("f", "2 of 3");
  third.kill("SIGTERM");
  await third.shows("2 to go");
  const last = review(app);
  await last.shows("1 of 2");
  await last.press("p f q", "Next: noflip calibrate evals/shop/suite.yaml --judge helpful");

  expect(saved(app).map(({ label }) => label)).toEqual(["fail", "pass", "pass", "fail", "pass", "fail"]);
  expect((await app.noflip("review")).stdout).toContain("No answer in .noflip/baseline.json is waiting");
  const asked = await app.json("calibrate");
  expect(asked.answers).toBe(6);
  expect(await app.json("calibrate", "--recorded")).toMatchObject({
    kappa: asked.kappa,
    stored: asked.stored,
  });
});

withTmux(
  "a label can be changed and noted; long answers scroll; pasted text and escapes do nothing",
  async () => {
    const long = `\x1b[2J\x1b]0;title\x07top\n${"line\n".repeat(40)}bottom`;
    const app = project(suiteFiles({ people: { type: "human", labels: "labels.jsonl" } }, { a: long }));
    const file = "evals/shop/labels.jsonl";
    app.write({ [file]: '\uFEFF{"input":"x","output":"y","label":"pass"}' });
    expect((await app.noflip("run")).code).toBe(3);

    const terminal = review(app);
    expect(await terminal.shows(/↓ \d+ more lines/)).toContain("\uFFFD[2J\uFFFD]0;title\uFFFDtop");
    terminal.tmux("set-buffer", "pfq", ";", "paste-buffer", "-p");
    expect(await terminal.press("Space Space", "bottom")).toContain("0 saved");
    await terminal.press("p", "the end");
    await terminal.press("u", "You chose: pass");
    await terminal.press("n T o o Space l o n g q BSpace Enter f q", "Next: noflip run");
    expect(saved(app, file)).toMatchObject([
      { output: "y" },
      { id: "a", output: long, label: "fail", note: "Too long" },
    ]);
    expect((await app.json("run")).cases.a.graders[0]).toMatchObject({
      status: "fail",
      reason: expect.stringContaining("Too long"),
    });
  },
);

withTmux("a pair hides which answer is new, and its label says which won", async () => {
  const ids = ["a", "b", "c", "d"];
  let age = "old";
  const { app } = await live(
    { answer: ({ user }) => `${age} ${user}`, rule: () => verdict("tie") },
    { helpful: judge({ against: "baseline" }) },
    ids,
  );
  await app.noflip("baseline");
  age = "new";
  await app.noflip("run");
  const terminal = review(app);
  const keys = [];
  for (const at of ids.keys()) {
    keys.push(/Answer A\n +new/.test(await terminal.shows(`${at + 1} of 4`)) ? "a" : "b");
    terminal.tmux("send-keys", keys.at(-1));
  }
  await terminal.shows("the end");
  expect(new Set(keys).size).toBe(2);
  expect(
    saved(app)
      .map(({ output, against, label }) => `${output}, ${against.output}: ${label}`)
      .toSorted(),
  ).toEqual(ids.map((id) => `new ${id}, old ${id}: first`));
  expect((await app.json("calibrate")).matrix.first).toEqual({ first: 0, second: 0, tie: 4 });
});

test("review says what it needs", async () => {
  const { app } = await judged(() => verdict("pass"), { helpful: judge(), kind: judge() }, { a: "hello" });
  const refusal = async (...args) => {
    const { code, stderr } = await app.noflip("review", ...args);
    expect(code).toBe(2);
    return stderr;
  };
  expect(await refusal()).toContain("there is no run to review");
  await app.noflip("run");
  expect(await refusal()).toContain("Choose one: --judge helpful, --judge kind");
  expect(await refusal("--judge", "kind")).toContain("review needs a terminal");
  expect(await refusal("--judge", "kind", "--labels", "labels.csv")).toContain("Name a .jsonl file");
});
