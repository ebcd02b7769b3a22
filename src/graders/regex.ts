import { bounded } from "../runtime/bounded.js";
import type { Site } from "../suite/site.js";
import type { Check, CommonConfig, Outcome } from "./grader.js";
import { compileRegex, firstMatch, quotable, refuseMatchAll, safeLength } from "./pattern.js";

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

export function prepare({ pattern, flags = "", path, not }: RegexConfig, site: Site): Check {
  const regex = compileRegex(pattern, flags, site.place.at("pattern"));
  // With a `path`, such a pattern still checks that the field is there.
  if (path === undefined) refuseMatchAll(regex, site.place.at("pattern"));
  const shown = String(regex);
  const gradeText = (text: string): Outcome => {
    const match = firstMatch(regex, text);
    if (!match)
      return {
        status: "fail",
        reason: `${shown} does not match`,
        expected: `a match for ${shown}`,
        received: text,
      };
    // Only `not` shows why it passed.
    const reason = not ? `${shown} matches "${quotable(match[0], text, site)}"` : "";
    return { status: "pass", reason, received: text };
  };
  const longest = safeLength(regex);
  return {
    grade: ({ text }) => (text.length < longest ? gradeText(text) : bounded(regex, () => gradeText(text))),
  };
}
