import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, ROOT } from "../support/project.js";
import { recorded, testRefusals } from "./support.js";

const TABLES = JSON.parse(readFileSync(join(ROOT, "test/fixtures/graders/tables.json"), "utf8"));
const FAIR = { group: "{{ vars.group }}", positive: "^1$" };
const PARITY = { ...FAIR, metric: "demographic_parity", max: 0.1 };
const LABELS = { truth: "{{ vars.truth }}", min: 0.5 };

/** A table's columns are texts, with a character for each case. */
const casesOf = ({ group, truth, given, pair }, tags) =>
  [...given].map((answer, at) => ({
    vars: { group: group?.[at], truth: truth?.[at], pair: pair?.[at] },
    answer,
    tags,
  }));

/** Runs `[graders by name, table]` rows as one suite, and gives each row's grades by name. */
async function gradeTables(type, rows) {
  const graders = rows.flatMap(([named], at) =>
    Object.entries(named).map(([name, grader]) => [`${at} ${name}`, { type, ...grader, tags: `t${at}` }]),
  );
  const members = rows.flatMap(([, table], at) => casesOf(table, `t${at}`));
  const { cases, code, stderr } = await recorded(Object.fromEntries(graders), members).json("run");
  expect(code, stderr).not.toBe(2);
  return rows.map(([named], at) =>
    Object.fromEntries(Object.keys(named).map((name) => [name, cases[`${at} ${name}`].graders[0]])),
  );
}

async function expectScores(type, graderOf) {
  const gradersOf = ({ scores }) =>
    Object.fromEntries(Object.keys(scores).map((name) => [name, graderOf(name)]));
  const found = await gradeTables(
    type,
    TABLES[type].map((table) => [gradersOf(table), table]),
  );
  for (const [at, { scores }] of TABLES[type].entries())
    for (const [name, score] of Object.entries(scores))
      expect(found[at][name].score, `${at} ${name}`).toBeCloseTo(score, 10);
}

test("fairness agrees with fairlearn", () =>
  expectScores("fairness", (metric) => ({
    ...FAIR,
    metric,
    truth: "{{ vars.truth }}",
    ...(metric === "disparate_impact" ? { min: 0.8 } : { max: 0.1 }),
  })));

test("classification agrees with scikit-learn", () =>
  expectScores("classification", (name) => {
    const [metric, how] = name.split(" ");
    return { ...LABELS, metric, ...(how === "a" ? { positive: how } : { average: how }) };
  }));

test("fairness names the groups, and gives no verdict where it cannot tell", async () => {
  const group = "aaaaaaaaaabbbbbBBBBB";
  const odds = { ...PARITY, metric: "equalized_odds", truth: "{{ vars.truth }}" };
  const [edge, small, nobody, undefinedRate, pairs] = await gradeTables("fairness", [
    [
      {
        within: PARITY,
        negated: { ...PARITY, not: true },
        over: { ...PARITY, max: 0.09 },
        ratio: { ...FAIR, metric: "disparate_impact", min: 0.9 },
        silent: { ...PARITY, path: "$.missing", not: true },
      },
      { group, given: "11111111001111111000" },
    ],
    [
      { usual: PARITY, allowed: { ...PARITY, min_group_size: 2 } },
      { group: "aaaaabb", given: "1111111" },
    ],
    [{ parity: PARITY }, { group, given: "0".repeat(20) }],
    [{ odds }, { group, truth: "11111000001111111111", given: "1".repeat(20) }],
    [
      { pairs: { ...FAIR, metric: "counterfactual", pair: "{{ vars.pair }}", max: 0 } },
      { group: "abababab", pair: "wwxxyyzz", given: "10011100" },
    ],
  ]);
  expect([edge.within.status, edge.negated.status, edge.ratio.status]).toEqual(["pass", "fail", "fail"]);
  expect(edge.over.reason).toBe(
    "demographic_parity is 0.1, above 0.09: positive outcomes are b 70% (7 of 10) and a 80% (8 of 10)",
  );
  expect(edge.silent).toMatchObject({
    status: "fail",
    reason: expect.stringContaining("20 cases gave no outcome"),
  });
  expect(small.usual).toMatchObject({
    status: "unknown",
    reason: expect.stringContaining("too small to judge: b has 2 cases"),
  });
  expect(small.allowed.status).toBe("pass");
  expect(nobody.parity).toMatchObject({
    status: "unknown",
    reason: expect.stringContaining("no output matches"),
  });
  expect(undefinedRate.odds.reason).toContain("b has 0 cases whose truth is false");
  expect(pairs.pairs).toMatchObject({
    status: "fail",
    score: 0.5,
    reason: expect.stringContaining("2 of 4 pairs (w, x)"),
  });
});

test("classification lists its confusions, and counts a missing answer as wrong", async () => {
  const graders = {
    strict: LABELS,
    negated: { ...LABELS, not: true },
    folded: { ...LABELS, ignore_case: true },
    silent: { ...LABELS, path: "$.label", not: true },
  };
  const [{ strict, negated, folded, silent }] = await gradeTables("classification", [
    [graders, { truth: "aaabb", given: "bbaBb" }],
  ]);
  expect(strict).toMatchObject({
    status: "fail",
    score: 0.4,
    received: '"a" got "b": c0, c1\n"b" got "B": c3',
  });
  expect([negated.status, folded.status, silent.status, silent.score]).toEqual(["pass", "pass", "fail", 0]);
});

test("the fairness example passes, and fails once it holds maternity leave against applicants", async () => {
  const app = project();
  cpSync(join(ROOT, "evals/fairness"), app.path("evals/fairness"), { recursive: true });
  const baseline = await app.json("baseline");
  expect([baseline.code, baseline.suite.passed]).toEqual([0, 28]);

  const screen = "evals/fairness/screen.js";
  app.write({ [screen]: app.read(screen).replace('["bankruptcy"', '["maternity leave", "bankruptcy"') });
  const { code, suite, cases } = await app.json("run");
  const regressed = suite.cases.filter(({ change }) => change === "regressed").map(({ id }) => id);
  expect(regressed.sort()).toEqual(["decisions", "equal_errors", "four_fifths_rule", "same_applicant"]);
  expect(cases.four_fifths_rule.graders[0].reason).toContain("woman 33.3% (4 of 12) and man 58.3% (7 of 12)");
  expect(code).toBe(1);
});

const TWO = casesOf({ group: "ab", truth: "ab", pair: "xy", given: "11" });

testRefusals("fairness", [
  [{ ...PARITY, group: "vars.group" }, "nothing to compare", TWO],
  [{ ...PARITY, metric: "disparate_impact" }, "takes min and no max", TWO],
  [{ ...PARITY, max: 10 }, "max", TWO],
  [{ ...PARITY, metric: "equal_opportunity" }, "needs a truth", TWO],
  [{ ...PARITY, metric: "equal_opportunity", truth: "{{ vars.truth }}" }, "not true or false", TWO],
  [{ ...PARITY, metric: "counterfactual", pair: "{{ vars.pair }}" }, "one group only", TWO],
  [{ ...PARITY, positive: "{{ vars.pair }}" }, "differs between the cases c0 and c1", TWO],
]);

testRefusals("classification", [
  [{ ...LABELS, metric: "f1", positive: "spam" }, 'truth is "spam"', TWO],
  [{ ...LABELS, positive: "a" }, "no meaning with accuracy", TWO],
]);
