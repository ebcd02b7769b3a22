import type { Site } from "../suite/site.js";
import { listOf } from "../values.js";
import type { Check, CommonConfig } from "./grader.js";

export interface ContainsConfig extends CommonConfig {
  type: "contains";
  all?: string | string[];
}

export function prepare({ all }: ContainsConfig, _site: Site): Check {
  return {
    grade({ text }) {
      const missing = listOf(all).filter((part) => !text.includes(part));
      return missing.length > 0
        ? { status: "fail", reason: `lacks ${missing.join()}` }
        : { status: "pass", reason: "has all" };
    },
  };
}
