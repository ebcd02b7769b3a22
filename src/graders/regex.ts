import { messageOf } from "../errors.js";
import { bounded } from "../runtime/bounded.js";
import type { Place } from "../suite/place.js";
import type { Site } from "../suite/site.js";
import type { Check, CommonConfig } from "./grader.js";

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

export function prepare({ pattern, flags = "" }: RegexConfig, site: Site): Check {
  // `g` and `y` would make a match depend on the one before it.
  const regex = compileRegex(pattern, flags.replace(/[gy]/g, ""), site.place.at("pattern"));
  return {
    async grade({ text }) {
      const match = await bounded(regex, () => regex.exec(text));
      return match
        ? { status: "pass", reason: `${regex} matches "${match[0]}"` }
        : { status: "fail", reason: `${regex} does not match`, expected: `a match for ${regex}` };
    },
  };
}

export function compileRegex(pattern: string, flags: string, place: Place): RegExp {
  try {
    return new RegExp(pattern, flags);
  } catch (error) {
    throw place.error(messageOf(error), "Patterns are JavaScript regular expressions.");
  }
}
