import type { VNode } from "preact";
import { count } from "../../../text.js";
import type { Go, Route } from "./route.js";
import { GROUPS } from "./search.js";
import { summary } from "./store.js";

/** A longer menu is of no use, and slow to draw. The search finds the rest. */
const LONGEST_MENU = 500;

const { rows, suites } = summary;

const CHIPS = [...GROUPS]
  .map(([name, holds]) => ({ name, size: rows.filter(holds).length }))
  .filter(({ size }) => size > 0);

const MENUS = (
  [
    ["in", "Suite", suites.length > 1 ? suites.map(({ name }) => name) : []],
    ["tag", "Tag", suites.flatMap(({ tags }) => tags.map(({ tag }) => tag))],
    ["grader", "Grader fired", rows.flatMap(({ fired }) => fired ?? [])],
  ] as const
)
  .map(([key, label, values]) => ({ key, label, values: [...new Set(values)].sort().slice(0, LONGEST_MENU) }))
  .filter(({ values }) => values.length > 0);

export function Filters({ route, go }: { route: Route; go: Go }): VNode {
  return (
    <>
      <div class="chips" role="group" aria-label="Filter by outcome">
        {CHIPS.map(({ name, size }) => (
          <button
            type="button"
            class={`chip tone-${name}`}
            aria-pressed={route.show === name}
            onClick={() => go({ show: route.show === name ? undefined : name })}
          >
            <b>{count(size)}</b> {name}
          </button>
        ))}
      </div>
      <div class="menus">
        {MENUS.map(({ key, label, values }) => (
          <select
            aria-label={label}
            value={route[key] ?? ""}
            onChange={(event) => go({ [key]: event.currentTarget.value })}
          >
            <option value="">{label}: any</option>
            {[...new Set([...values, route[key] || []].flat())].map((value) => (
              <option value={value}>{value}</option>
            ))}
          </select>
        ))}
      </div>
    </>
  );
}
