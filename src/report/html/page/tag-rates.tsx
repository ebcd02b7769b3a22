import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { count, percent, plural } from "../../../text.js";
import type { SuiteSummary, TagRate, Tally } from "../data.js";
import { Section, Table } from "./atoms.js";
import { linkTo } from "./route.js";
import { summary } from "./store.js";

const MOST_TAGS = 25;

/** The tags that fell furthest come first, and then those that pass least. */
export function TagRates({ suite: { name, tags, base } }: { suite: SuiteSummary }): VNode | null {
  const [all, setAll] = useState(false);
  if (tags.length === 0) return null;
  const rate = ({ passed, total }: Tally): number => passed / total;
  const rise = (each: TagRate): number => rate(each.head) - rate(each.base) || 0;
  const sorted = tags.toSorted((a, b) => rise(a) - rise(b) || rate(a.head) - rate(b.head) || 0);
  return (
    <Section title="Pass rate by tag">
      <Table columns={base ? ["Tag", "Base", "Head"] : ["Tag", "Head"]}>
        {(all ? sorted : sorted.slice(0, MOST_TAGS)).map((each) => (
          <tr>
            <th scope="row">
              <a href={linkTo({ in: summary.suites.length > 1 ? name : undefined, tag: each.tag })}>
                {each.tag}
              </a>
            </th>
            {base && <Rate side="base" tally={each.base} />}
            <Rate side="head" tally={each.head} />
          </tr>
        ))}
      </Table>
      {!all && tags.length > MOST_TAGS && (
        <button type="button" class="more" onClick={() => setAll(true)}>
          Show all {plural(tags.length, "tag")}
        </button>
      )}
    </Section>
  );
}

function Rate({ side, tally: { passed, total } }: { side: string; tally: Tally }): VNode {
  if (total === 0) return <td class="muted">no cases</td>;
  return (
    <td>
      <div class="rate">
        <span class="track">
          <i class={side} style={{ width: percent(passed / total) }} />
        </span>
        <span>
          {percent(passed / total)} <span class="muted">{`${count(passed)}/${count(total)}`}</span>
        </span>
      </div>
    </td>
  );
}
