import type { Site } from "../suite/site.js";
import { asText } from "../text.js";
import type { Check, CommonConfig } from "./grader.js";

export interface ExactConfig extends CommonConfig {
  type: "exact";
  value: unknown;
}

export function prepare({ value }: ExactConfig, _site: Site): Check {
  const expected = asText(value).trim();
  return {
    grade: ({ text }) =>
      text.trim() === expected
        ? { status: "pass", reason: `equals "${expected}"` }
        : { status: "fail", reason: `differs from "${expected}"`, expected, received: text },
  };
}
