import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { count, plural } from "../../../text.js";
import type { Row } from "../data.js";
import { CaseList } from "./case-list.js";
import { CasePane } from "./case-pane.js";
import { Filters } from "./filters.js";
import { type Go, type Route, routeOf } from "./route.js";
import { useMatches } from "./search.js";
import { suiteOf, summary } from "./store.js";
import { pressKey, useKeys } from "./use-keys.js";

const NO_CASE: Route = { suite: undefined, case: undefined };
const NO_FILTER: Route = { q: undefined, show: undefined, in: undefined, tag: undefined, grader: undefined };

export function CasesView({ route, go }: { route: Route; go: Go }): VNode {
  const { rows, partial } = useMatches(route);
  const search = useRef<HTMLInputElement>(null);
  const named = useMemo(() => find(route), [route.suite, route.case]);
  const open = route.case ? named : rows[0];
  const at = open ? rows.indexOf(open) : -1;
  const move = (by: number) => (): void => {
    const row = rows[Math.max(0, Math.min(rows.length - 1, at + by))];
    if (row) go(routeOf(row));
  };
  const clear = (): void => go(NO_FILTER);
  const arrows = { ArrowDown: move(1), ArrowUp: move(-1), PageDown: move(10), PageUp: move(-10) };
  const focusList = (): void => document.getElementById("cases")?.focus();
  useKeys({ j: move(1), k: move(-1), "/": () => search.current?.select(), Escape: clear });
  return (
    <main class="split">
      <section class="side" aria-label="Find a case">
        <input
          ref={search}
          type="search"
          aria-label="Search"
          placeholder="Search ids, inputs, answers and reasons"
          value={route.q ?? ""}
          onInput={(event) => go({ ...NO_CASE, q: event.currentTarget.value })}
          onKeyDown={(event) => pressKey(event, { ...arrows, Enter: focusList, Escape: clear })}
        />
        <Filters route={route} go={(change) => go({ ...NO_CASE, ...change })} />
        <Found found={rows.length} partial={partial} onClear={clear} />
        <CaseList
          rows={rows}
          at={at}
          chosen={named !== undefined}
          keys={{ ...arrows, Home: move(-Infinity), End: move(Infinity), Enter: move(0) }}
          onOpen={(row) => go(routeOf(row), true)}
        />
      </section>
      <section class="pane" aria-label="The open case" tabIndex={0}>
        <Pager
          onBack={() => go(NO_CASE, true)}
          onPrevious={at > 0 ? move(-1) : undefined}
          onNext={at < rows.length - 1 ? move(1) : undefined}
        />
        {open ? (
          <CasePane row={open} />
        ) : (
          <p class="nothing">{route.case ? `This report has no case ${route.case}.` : "No case matches."}</p>
        )}
      </section>
    </main>
  );
}

function Found({ found, partial, onClear }: { found: number; partial: boolean; onClear: () => void }): VNode {
  return (
    <p class="found" role="status">
      {found < summary.rows.length && `${count(found)} of `}
      {plural(summary.rows.length, "case")}
      {partial && ", still reading the answers"}
      {found < summary.rows.length && (
        <button type="button" class="link" onClick={onClear}>
          Show all
        </button>
      )}
    </p>
  );
}

/** A button with no action is disabled. */
function Pager({
  onBack,
  onPrevious,
  onNext,
}: Partial<Record<"onBack" | "onPrevious" | "onNext", () => void>>): VNode {
  return (
    <div class="narrow-only pager">
      <button type="button" onClick={onBack}>
        ← All cases
      </button>
      <button type="button" disabled={!onPrevious} onClick={onPrevious}>
        Previous
      </button>
      <button type="button" disabled={!onNext} onClick={onNext}>
        Next
      </button>
    </div>
  );
}

function find(route: Route): Row | undefined {
  return summary.rows.find(
    (row) => row.id === route.case && (!route.suite || suiteOf(row).name === route.suite),
  );
}
