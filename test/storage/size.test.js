// Small forms of bench/storage.js.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DIST, models, project } from "../support/project.js";
import { readStored } from "../support/stored.js";
import { longReply, retrieving, talkative, textOf } from "../support/stored-workloads.js";

const BASELINE = ".noflip/baseline.json";
const CLI = join(DIST, "cli.js");

test("500 cases that each retrieve five of 200 documents make a baseline of under 12 MB", async () => {
  const app = project(retrieving(500));
  expect(await app.noflip("baseline")).toMatchObject({ code: 0 });
  expect(statSync(app.path(BASELINE)).size).toBeLessThan(12e6);
  expect(app.read(BASELINE).split(textOf(40, 2048))).toHaveLength(2);
  const { trials } = readStored(app.path(BASELINE)).suites[0].cases[0];
  expect(trials.map(({ answer }) => answer.retrieved[1].text)).toEqual(Array(10).fill(textOf(40, 2048)));
});

test("answers that outweigh the heap are recorded, resumed, gated and reported", {
  timeout: 300_000,
}, async () => {
  const server = await models(longReply(200_000), { keep: false });
  const app = project(talkative(60), { ...server.env, NODE_OPTIONS: "--max-old-space-size=80" });
  const flags = ["--concurrency", "4", "--out", BASELINE];
  const { child, done } = app.start(CLI, ["baseline", ...flags]);
  await expect.poll(() => server.count, { timeout: 200_000, interval: 5 }).toBeGreaterThan(450);
  child.kill("SIGKILL");
  await done;
  expect(await app.json("baseline", "--resume", ...flags)).toMatchObject({ code: 0, suite: { guarded: 60 } });
  expect(server.count).toBeLessThanOrEqual(608);
  expect(statSync(app.path(BASELINE)).size).toBeGreaterThan(120e6);
  expect(await app.noflip("baseline", ...flags)).toMatchObject({ code: 0 });
  expect(await app.noflip("run", "--concurrency", "4", "--html", "report.html")).toMatchObject({ code: 0 });
  expect(app.has("report.html")).toBe(true);
});

test("3,200 recordings of 50 KB pass, and their report shrinks", { timeout: 300_000 }, async () => {
  const app = project({
    ...talkative(3200),
    "evals/app/suite.yaml": {
      target: { recorded: "outputs.jsonl" },
      graders: { good: { type: "contains", all: "good" } },
      cases: "cases.jsonl",
    },
    "evals/app/outputs.jsonl": Array.from({ length: 3200 }, (_, at) => ({
      id: `c${at}`,
      output: textOf(at, 50_000),
    })),
  });
  expect(await app.noflip("baseline")).toMatchObject({ code: 0 });
  expect(await app.noflip("run", "--html", "report.html")).toMatchObject({ code: 0 });
  expect(statSync(app.path("report.html")).size).toBeLessThan(statSync(app.path(BASELINE)).size / 4);
});

test("a run with more trials than memory can hold is refused before any call", async () => {
  const server = await models(() => "good");
  const app = project(talkative(1000), { ...server.env, NODE_OPTIONS: "--max-old-space-size=200" });
  const { code, stderr } = await app.noflip("run", "--trials", "1000");
  expect([code, server.count]).toEqual([2, 0]);
  expect(stderr).toMatch(/1,000,000 trials needs about \d+ MiB of memory.*No call was made/s);
});

const canMount = spawnSync("unshare", ["-m", "mount", "-t", "tmpfs", "none", "/mnt"]).status === 0;

/** Runs the CLI with 4 MB of disk for its output. */
function onSmallDisk(app, args) {
  const shell = `require("node:child_process").spawn("unshare", ["-m", "sh", "-c", process.argv[1]], { stdio: "inherit" }).on("close", process.exit)`;
  const script = `mkdir small && mount -t tmpfs -o size=4m none small && "${process.execPath}" "${CLI}" ${args} --out small/out.json`;
  return app.start("-e", [shell, script]).done;
}

test.skipIf(!canMount)(
  "a first baseline that will not fit the disk is refused once its first answers show it",
  async () => {
    const server = await models(longReply(50_000));
    const { code, stderr } = await onSmallDisk(
      project(talkative(100), server.env),
      "baseline --concurrency 2",
    );
    expect([code, stderr]).toEqual([
      2,
      expect.stringMatching(/1,000 trials needs about 9\d MiB of disk space.*--resume/s),
    ]);
    expect(server.count).toBeLessThan(20);
  },
);

test.skipIf(!canMount)("where a baseline shows how large answers are, no call is made", async () => {
  const server = await models(longReply(50_000));
  const app = project(talkative(2), server.env);
  await app.noflip("baseline");
  const { code, stderr } = await onSmallDisk(app, "run --trials 100");
  expect([code, stderr, server.count]).toEqual([
    2,
    expect.stringMatching(/of disk space.*No call was made/s),
    20,
  ]);
});
