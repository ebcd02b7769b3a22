import { bounded } from "../runtime/bounded.js";
import type { Site } from "../suite/site.js";
import type { Check, CommonConfig } from "./grader.js";
import { compileRegex, firstMatch, quotable, refuseMatchAll } from "./pattern.js";

/** Passes when the pattern matches anywhere in the output. */
export interface RegexConfig extends CommonConfig {
  type: "regex";
  /**
   * A JavaScript regular expression.
   * @minLength 1
   */
  pattern: string;
  /** Such as `i`, `m`, `s` and `u`. */
  flags?: string;
}

export function prepare({ pattern, flags = "", path }: RegexConfig, site: Site): Check {
  const regex = compileRegex(pattern, flags, site.place.at("pattern"));
  // With a `path`, such a pattern still checks that the field is there.
  if (path === undefined) refuseMatchAll(regex, site.place.at("pattern"));
  const shown = String(regex);
  return {
    grade: ({ text }) =>
      bounded(regex, () => {
        const match = firstMatch(regex, text);
        return match
          ? { status: "pass", reason: `${shown} matches "${quotable(match[0], text, site)}"`, received: text }
          : {
              status: "fail",
              reason: `${shown} does not match`,
              expected: `a match for ${shown}`,
              received: text,
            };
      }),
  };
}
