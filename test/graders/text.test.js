import fc from "fast-check";
import { expect, test } from "vitest";
import { PLANTED } from "../support/project.js";
import { expectGrades, recorded, testRefusals } from "./support.js";

test("exact", async () => {
  const last = { extract: "answer is (\\S+)", numeric: true };
  await expectGrades("exact", [
    [{ value: "yes" }, " yes\n", "pass"],
    [{ value: "yes", trim: false }, "yes\n", "fail"],
    [{ value: "a\nb" }, "a\r\nb\r\n", "pass"],
    [{ value: "yes" }, "Yes", "fail", 'differs from "yes"'],
    [{ value: "Straße", ignore_case: true }, "STRASSE", "pass"],
    [{ value: "café" }, "cafe\u0301", "pass"],
    [{ value: "x2" }, "x²", "fail"],
    [{ value: "007" }, "7", "fail"],
    [{ value: "" }, "no", "fail"],
    [{ value: { a: 1, b: ["x"] } }, '{"b": ["x"], "a": 1.0}', "pass"],
    [{ value: { a: 1 } }, '{"a": 1, "b": 2}', "fail"],
    [{ value: { a: 1 } }, '{"a": "1"}', "fail"],
    [{ value: "true", path: "$.ok" }, '{"ok": true}', "pass"],
    [{ value: "x", path: "$.ok" }, "{}", "final", "has no $.ok"],
    [{ value: 1200, numeric: true }, "1,200.0", "pass"],
    [{ value: "-0.5", numeric: true }, "−.50", "pass"],
    [{ value: 0, numeric: true }, "-0.00", "pass"],
    [{ value: 0, numeric: true }, "", "fail"],
    [{ value: 12, numeric: true }, "1,2", "fail"],
    [{ value: 16, numeric: true }, "0x10", "fail"],
    [{ value: "9007199254740993", numeric: true }, "9007199254740992", "fail"],
    [{ value: 18, ...last }, "The answer is 17. No, the answer is 18.", "pass"],
    [{ value: 17, ...last }, "The answer is 17. No, the answer is 18.", "fail"],
    [{ value: 18, ...last }, "18", "final", "finds nothing"],
    [{ value: "B", extract: "(?i)option (\\w)|\\((\\w)\\)" }, "Option A? No: (B)", "pass"],
    [{ value: "42", extract: "\\d*" }, "it is 42!", "pass"],
  ]);
});

test("numeric equals a number however it is spelt, and no other", async () => {
  const numbers = fc.sample(fc.integer({ min: -1e12, max: 1e12 }), { seed: 4, numRuns: 60 });
  const rows = numbers.flatMap((cents) => {
    const grader = { value: cents / 100, numeric: true };
    const grouped = (n) => (n / 100).toLocaleString("en-US", { minimumFractionDigits: 3 });
    return [
      [grader, grouped(cents), "pass"],
      [grader, (cents / 100).toExponential(), "pass"],
      [grader, grouped(cents + 1), "fail"],
    ];
  });
  await expectGrades("exact", rows);
});

test("a number in a suite counts as it was typed", async () => {
  const suite = `
target: { recorded: outputs.jsonl }
graders:
  code: { type: exact, value: 007 }
  price: { type: contains, all: [9.90] }
  field: { type: exact, path: $.n, value: 1.10 }
cases: cases.jsonl
`;
  const rows = [
    ["code", "007"],
    ["code", "7"],
    ["price", "$9.90"],
    ["price", "$9.95"],
    ["field", '{"n": 1.10}'],
  ].map(([graders, answer]) => ({ graders, answer }));
  const { suite: result } = await recorded({}, rows, { files: { "suite.yaml": suite } }).json("run");
  expect(result.cases.map(({ status }) => status)).toEqual(["pass", "fail", "pass", "fail", "pass"]);
});

test("contains", async () => {
  await expectGrades("contains", [
    [{ all: ["$9", 30] }, "$9 for 30 days", "pass"],
    [{ all: ["$9", "a.c", "plan"] }, "$9 abc", "fail", 'lacks "a.c", "plan"'],
    [{ any: ["yes", "sure"] }, "sure", "pass"],
    [{ any: ["yes", "sure"] }, "no", "fail", 'contains none of "yes", "sure"'],
    [{ none: "sorry" }, "Sorry", "pass"],
    [{ none: "sorry", ignore_case: true }, "SORRY", "fail", 'contains "sorry"'],
    [{ none: "café" }, "cafe\u0301", "fail"],
    [{ all: "οδος", ignore_case: true }, "ΟΔΟΣΤΡΩΜΑ", "pass"],
    [{ all: "a", none: "b" }, "b", "fail", 'lacks "a" and contains "b"'],
  ]);
});

test("a placeholder may be an empty list for some cases", async () => {
  const grader = { type: "contains", any: "{{ expected.says }}" };
  const rows = [[], ["b"]].map((says) => ({ expected: { says }, answer: "a" }));
  const { suite } = await recorded({ grader }, rows).json("run");
  expect(suite.cases.map(({ status }) => status)).toEqual(["pass", "fail"]);
});

test("regex", async () => {
  await expectGrades("regex", [
    [{ pattern: "(?<=\\$)\\d+(?!\\d|%)" }, "costs $9", "pass"],
    [{ pattern: "(\\w)\\1" }, "abc", "fail", "/(\\w)\\1/ does not match"],
    [{ pattern: "^b$", flags: "im" }, "a\nB", "pass"],
    [{ pattern: "(?i)refund" }, "REFUND", "pass"],
    [{ pattern: "^$" }, "a", "fail"],
    [{ pattern: "b", flags: "y" }, "ab", "fail"],
    [{ pattern: "\\p{Lu}", flags: "u" }, "É", "pass"],
    [{ pattern: "C:\\\\Apps" }, "C:\\Apps", "pass"],
    [{ pattern: ".*", path: "$.a" }, "{}", "final"],
  ]);
});

test("the flag g does not carry one case's match into the next", async () => {
  const grader = { type: "regex", pattern: "a", flags: "g" };
  const { suite } = await recorded({ grader }, [{ answer: "a" }, { answer: "a" }]).json("run");
  expect(suite.passed).toBe(2);
});

test("a pattern that would run for ever is an error, in a regex, an extract or a schema", async () => {
  const pattern = "^(a+)+$";
  const answer = `${"a".repeat(50)}!`;
  const { suite, code } = await recorded({}, [
    { answer, extra_graders: { g: { type: "regex", pattern, not: true } } },
    { answer, extra_graders: { g: { type: "exact", extract: pattern, value: "a" } } },
    { answer: `"${answer}"`, extra_graders: { g: { type: "json_schema", schema: { pattern } } } },
    { answer: "aaa", extra_graders: { g: { type: "regex", pattern } } },
  ]).json("run");
  expect(suite.cases.map(({ status }) => status)).toEqual(["error", "error", "error", "pass"]);
  expect(suite.cases[0].graders[0].reason).toContain("time limit");
  expect(code).toBe(3);
});

test("a match that is part of a secret is not quoted", async () => {
  const env = { SHOP_API_KEY: `sk-${PLANTED}-ABC123` };
  const graders = {
    no_key: { type: "regex", pattern: "sk-[a-z-]+", not: true },
    word: { type: "exact", extract: "is (sk-[a-z-]+)", value: "x" },
    label: { type: "classification", truth: "x", min: 1, ignore_case: true },
  };
  const { cases } = await recorded(graders, [{ answer: `It is ${env.SHOP_API_KEY}` }], { env }).json("run");
  const shown = [...cases.c0.graders, ...cases.label.graders].map(({ received }) => received);
  expect(shown).toEqual(Array(3).fill(expect.stringContaining("It is [secret]")));
});

testRefusals("exact", [[{ value: "many", numeric: true }, '"many" is not a number']]);

testRefusals("contains", [
  [{ all: [], ignore_case: true }, "could never fail"],
  [{ any: ["a", ""] }, "empty text"],
  [{ all: "{{ expected.says }}" }, "empty text", [{ expected: { says: "" } }]],
]);

testRefusals("regex", [
  [{ pattern: "(" }, "Invalid regular expression"],
  [{ pattern: "yes|" }, "matches every text"],
  [{ pattern: "\\Ayes", not: true }, "would read \\A"],
  [{ pattern: "\\p{L}+" }, "flag u"],
  [{ pattern: "\bword\b" }, "single quotes"],
]);
