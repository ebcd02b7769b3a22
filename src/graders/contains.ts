import type { Place } from "../suite/place.js";
import type { Site } from "../suite/site.js";
import { listOf } from "../values.js";
import type { Check, CommonConfig } from "./grader.js";
import { type Literal, literalText, normalise, requireOneOf } from "./settings.js";

/** Looks for pieces of text anywhere in the output. */
export interface ContainsConfig extends CommonConfig {
  type: "contains";
  /** Each of these must be there. */
  all?: Literal | Literal[];
  /** At least one of these must be there. */
  any?: Literal | Literal[];
  /** None of these may be there. */
  none?: Literal | Literal[];
  ignore_case?: boolean;
}

interface Needle {
  shown: string;
  sought: string;
}

export function prepare(config: ContainsConfig, { place }: Site, written: ContainsConfig): Check {
  requireOneOf(written, ["all", "any", "none"], place);
  const all = needlesOf(config, "all", place);
  const any = needlesOf(config, "any", place);
  const none = needlesOf(config, "none", place);
  const expected = (): string =>
    sentence([
      ["contains", all],
      ["contains one of", any],
      ["lacks", none],
    ]);
  return {
    grade({ text }) {
      const haystack = normalise(text, config.ignore_case);
      const found = ({ sought }: Needle): boolean => haystack.includes(sought);
      const reason = sentence([
        ["lacks", all.filter((needle) => !found(needle))],
        ["contains none of", any.some(found) ? [] : any],
        ["contains", none.filter(found)],
      ]);
      return reason
        ? { status: "fail", reason, expected: `text that ${expected()}`, received: text }
        : { status: "pass", reason: expected() || "there is nothing to look for", received: text };
    },
  };
}

function needlesOf(config: ContainsConfig, key: "all" | "any" | "none", place: Place): Needle[] {
  return listOf(config[key]).map((value, index) => {
    const here = Array.isArray(config[key]) ? place.at(key, index) : place.at(key);
    const text = literalText(value, here);
    if (text === "")
      throw here.error(`${key} holds an empty text, which every output contains`, "Remove it.");
    return { shown: `"${text}"`, sought: normalise(text, config.ignore_case) };
  });
}

function sentence(clauses: [verb: string, needles: Needle[]][]): string {
  return clauses
    .filter(([, needles]) => needles.length > 0)
    .map(([verb, needles]) => `${verb} ${needles.map(({ shown }) => shown).join(", ")}`)
    .join(" and ");
}
