import type { VNode } from "preact";
import { count } from "../../../text.js";
import { CasesView } from "./cases-view.js";
import { ChangesView } from "./changes-view.js";
import { Findings, Header } from "./header.js";
import { MeasuresView } from "./measures-view.js";
import { linkTo, useRoute } from "./route.js";
import { RunView } from "./run-view.js";
import { summary } from "./store.js";
import { useKeys } from "./use-keys.js";

const differences = summary.suites.flatMap((suite) => suite.differences).length;

const VIEWS = [
  { view: undefined, title: "Cases", count: summary.rows.length },
  { view: "changes", title: "Changes", count: differences, Page: ChangesView },
  { view: "measures", title: "Measures", Page: MeasuresView },
  { view: "run", title: "Run", Page: RunView },
];

export function App(): VNode {
  const [route, go] = useRoute();
  const open = VIEWS.find(({ view }) => view === route.view) ?? VIEWS[0];
  useKeys(Object.fromEntries(VIEWS.map(({ view }, at) => [at + 1, () => go({ view }, true)])));
  return (
    <div class={`app ${!open?.Page && route.case ? "case-open" : ""}`}>
      <header>
        <Header />
        <Findings />
        <nav class="tabs" aria-label="Views">
          {VIEWS.map((each) => (
            <a href={linkTo({ ...route, view: each.view })} aria-current={each === open && "page"}>
              {each.title}
              {each.count ? <span class="count">{count(each.count)}</span> : null}
            </a>
          ))}
        </nav>
      </header>
      {open?.Page ? (
        <main class="sheet" tabIndex={0} key={open.title}>
          <open.Page />
        </main>
      ) : (
        <CasesView route={route} go={go} />
      )}
    </div>
  );
}
