import type { VNode } from "preact";
import { UNGUARDED } from "../../describe.js";
import type { Detail, Row } from "../data.js";
import { Facts, Prose, textOf } from "./atoms.js";
import { when } from "./format.js";
import { linkTo, routeOf } from "./route.js";
import { suiteOf } from "./store.js";

/** Where the case stands with the gate, and what probably changed that. */
export function Standing({ row, detail }: { row: Row; detail: Detail }): VNode {
  const { cause, accepted, rate, record } = detail;
  const { since, commit } = record.broken ?? {};
  return (
    <Facts
      of={{
        "Likely cause": cause && (
          <>
            <span class="lead">{cause.message}</span>{" "}
            {cause.kind === "change" &&
              suiteOf(row).differences.some(({ before, after }) => before ?? after) && (
                <a class="aside" href={linkTo({ ...routeOf(row), view: "changes" })}>
                  See the diff
                </a>
              )}
          </>
        ),
        Remedy: cause?.remedy && <Prose text={cause.remedy} />,
        Kind: detail.kind,
        Accepted: textOf(accepted),
        "Broken since": since && `${when(since)}${commit ? `, commit ${commit.slice(0, 7)}` : ""}`,
        Guarded: guardOf(row, detail),
        "Pass rate": rate,
      }}
    />
  );
}

function guardOf({ unguarded }: Row, { streak, lost_guard, promote, record }: Detail): string {
  if (streak && (record.recorded ?? streak) < streak)
    return "yes: failing in every recorded trial confirms a regression";
  if (streak) return `yes: ${streak} failures in a row confirm a regression`;
  const besides = lost_guard
    ? "; it was guarded in the baseline"
    : promote
      ? "; steady enough to promote"
      : "";
  return `no: ${unguarded ? UNGUARDED[unguarded] : "removed from the suite"}${besides}`;
}
