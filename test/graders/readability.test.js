import fc from "fast-check";
import { expect, test } from "vitest";
import { expectGrades, gradeAll, testRefusals } from "./support.js";

const EASY = "The cat sat on the mat.";
const HARD =
  "Notwithstanding contractual obligations, reimbursement necessitates comprehensive documentation.";
const scores = async (texts) =>
  (
    await gradeAll(
      "readability",
      texts.map((text) => [{ max_grade: 99 }, text]),
    )
  ).map(({ score }) => score);

test("readability", async () => {
  const [easy] = await expectGrades("readability", [
    [{ max_grade: 6, min_ease: 116 }, EASY, "pass"],
    [{ min_ease: 117 }, EASY, "fail", "ease is 116.1"],
    [{ min_grade: 3 }, EASY, "fail", "below 3"],
    [{ max_grade: 8 }, HARD, "fail", "7.0 words a sentence"],
    [{ max_grade: 8 }, "", "unknown", "no English prose"],
    [{ max_grade: 8 }, "```js\nrun();\n```", "unknown"],
    [{ max_grade: 8 }, "退款需要三到五个工作日。", "unknown"],
  ]);
  expect(easy.score).toBeCloseTo(0.39 * 6 + 11.8 - 15.59);
});

test("Markdown, abbreviations and digits get the grade of the plain words that they stand for", async () => {
  const twins = [
    [
      "## Returns\n\n- Pack the **box**\n- Add a _label_\n\n1. Post it",
      "Returns. Pack the box. Add a label. Post it.",
    ],
    ["Read [the rules](https://example.com/a.b/c?d=e.f) now. ![logo](a.png)", "Read the rules now."],
    ["Go to https://example.com/returns/international_orders.html today.", "Go to item today."],
    ["Write to help.desk@example.com or run `npm.install(--save)`.", "Write to item or run item."],
    [
      "Try this:\n\n```py\nimport antigravity.internationalization\n```\n\n---\n> It works 🎉",
      "Try this. It works.",
    ],
    ["| Plan | Price |\n|---|---|\n| Basic | low |", "Plan price. Basic low."],
    ["<p>Pack it</p><p>Post it &amp; wait</p>", "Pack it. Post it wait."],
    ["Steps:\n• Pack it\n• Post it", "Steps. Pack it. Post it."],
    ["The sun is up  \nBirds sing\nClouds drift", "The sun is up. Birds sing. Clouds drift."],
    ["A line that was\nwrapped by hand.", "A line that was wrapped by hand."],
    ["Ask Dr. J. Lee, e.g. at 9 a.m. on Friday.", "Ask doc jay Lee, maybe at nine early on Friday."],
    ["We ship to the U.S. We also ship here.", "We ship to the ocean. We also ship here."],
    ["It costs $1,299.99 in v2.5.1 — or 15% less.", "It costs plenty in city or fifteen less."],
    ['He said "stop!" and left... then came back.', "He said stop and left then came back."],
    ["all in lower case. it still has two parts.", "All in lower case. It still has two parts."],
  ];
  const found = await scores(twins.flat());
  for (const [at, [marked]] of twins.entries()) expect.soft(found[2 * at], marked).toBe(found[2 * at + 1]);
});

test("no mix of marks breaks the count", async () => {
  const marks = fc.string({ unit: fc.constantFrom(..."*_`#>[]()|<!.-\n 1a&;".split("")), maxLength: 60 });
  const texts = fc.sample(marks, { seed: 4, numRuns: 300 }).map((junk) => `${EASY}\n\n${junk}`);
  expect((await scores(texts)).filter((score) => !(score > -4 && score < 20))).toEqual([]);
});

testRefusals("readability", [
  [{}, "could never fail"],
  [{ min_grade: 9, max_grade: 6 }, "nothing could pass"],
]);
