import { expect, test } from "vitest";
import { PERMISSIONS } from "../support/action.js";
import { answers, baselines, modelRepository, recorded, repository } from "./support.js";

test("events and checkouts that would check the wrong files are refused", async () => {
  const repo = await repository(recorded());
  const pull = repo.open(answers(["refund"]));
  const main = repo.tip();
  const refusals = [
    [
      repo.onPullRequest(pull, { event: "pull_request_target" }),
      { checkout: main },
      "run a fork's with your secrets",
    ],
    [repo.onBranch("issue_comment"), {}, "does not run on issue_comment"],
    [repo.onPullRequest(pull), { checkout: main }, "Leave `ref` out of actions/checkout"],
    [repo.onBranch("workflow_dispatch"), { checkout: pull.head.sha }, "Leave `ref` out of actions/checkout"],
    [repo.onPullRequest(pull), { checkout: false }, "no suite found"],
  ];
  for (const [event, options, words] of refusals) {
    const { code, log } = await repo.run(event, options);
    expect([code, log]).toEqual([2, expect.stringContaining(words)]);
  }
  expect(repo.github.artifacts).toEqual([]);
});

test("a bad input is named", async () => {
  const repo = await repository(recorded());
  for (const [inputs, words] of [
    [{ shard: "0/4" }, 'the input shard cannot be "0/4"'],
    [{ "max-cost": "a lot" }, "Give US dollars"],
    [{ name: "a/b" }, "the input name"],
    [{ commit: "abc1234" }, "Give the full SHA"],
    [{ shard: "1/2", merge: "True" }, "shard and merge are both given"],
    [{ "working-directory": "app" }, "app is not a folder"],
  ]) {
    const { code, log, outputs } = await repo.push({ inputs, checkout: false });
    expect([code, outputs.verdict, log]).toEqual([2, "undecided", expect.stringContaining(words)]);
  }
});

test("a dispatch that cannot gate a pull request again says why", async () => {
  const repo = await repository(recorded());
  const pull = repo.open(answers(["refund"]));
  repo.onBranch("push");
  const dispatch = async (number, permissions = { ...PERMISSIONS, actions: "write" }) => {
    const options = { inputs: { "pull-request": number }, permissions, checkout: false };
    const { code, log } = await repo.run(repo.onBranch("workflow_dispatch"), options);
    return `${code} ${log}`;
  };
  expect(await dispatch(99)).toMatch(/^2 .*no open pull request 99/);
  expect(await dispatch(1)).toMatch(/^2 .*conflicts starts no run/);
  const { run } = repo.onPullRequest(pull);
  expect(await dispatch("#1")).toMatch(/^2 .*is being gated now/);
  run.status = "completed";
  expect(await dispatch(1, PERMISSIONS)).toMatch(/^3 .*lack `actions: write`/);
  expect([repo.github.reruns, repo.github.checks, baselines(repo)]).toEqual([[], [], []]);
});

test("a cancelled job stores no baseline and posts nothing", async () => {
  const { repo, model } = await modelRepository();
  const onStart = (child) => {
    model.reply = () => {
      model.reply = () => ({ fault: "stall" });
      child.kill("SIGINT");
      return { fault: "stall" };
    };
  };
  const { code, log } = await repo.push({ onStart });
  expect([code, log]).toEqual([3, expect.stringContaining("The job was cancelled")]);
  expect([repo.github.artifacts, repo.github.checks]).toEqual([[], []]);
});
