import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { DRAFTS, jsonSchema, syllables, toolCalls } from "../../bench/accuracy.js";
import { DATA, ROOT } from "../support/project.js";

describe.skipIf(!DATA)("on public data", () => {
  test.each(Object.keys(DRAFTS))(
    "json_schema passes nothing that %s forbids, and its misses are listed",
    (draft) => {
      const { total, misses } = jsonSchema(draft);
      expect(total).toBeGreaterThan(900);
      expect(misses.length / total).toBeLessThan(0.05);
      const page = readFileSync(join(ROOT, "docs/grader-accuracy.md"), "utf8");
      for (const { group, kind } of misses) {
        const [file, description] = group.split(/: (.*)/);
        expect(kind).toBe(file === "format.json" ? "fail" : "refused");
        expect(page).toContain(description.replace(/ format$/, ""));
      }
    },
  );

  test("readability counts the syllables of nine words in ten", () => {
    const { right, total } = syllables(25);
    expect(right / total).toBeGreaterThan(0.9);
  });

  test("tool_calls agrees with tau-bench", () => {
    expect(toolCalls().right).toBeGreaterThanOrEqual(195);
  });
});
