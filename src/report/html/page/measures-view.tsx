import type { VNode } from "preact";
import { count, percent } from "../../../text.js";
import { describeInterval } from "../../figures.js";
import type { SuiteSummary, Tally } from "../data.js";
import { Section, Table } from "./atoms.js";
import { Histogram } from "./histogram.js";
import { summary } from "./store.js";
import { TagRates } from "./tag-rates.js";

export function MeasuresView(): VNode {
  return (
    <>
      {summary.suites
        .filter(({ head }) => head)
        .map((suite) => (
          <section>
            <h2>{suite.name}</h2>
            <Tiles suite={suite} />
            {suite.plots.length > 0 && (
              <Section title="Spread over the cases">
                <div class="plots">
                  {suite.plots.map((plot) => (
                    <Histogram plot={plot} suite={suite.name} />
                  ))}
                </div>
              </Section>
            )}
            <TagRates suite={suite} />
            <Repeats suite={suite} />
          </section>
        ))}
    </>
  );
}

function Tiles({ suite }: { suite: SuiteSummary }): VNode {
  const { before } = suite;
  const share = ({ passed, total }: Tally): string => `${count(passed)} of ${count(total)}`;
  return (
    <dl class="tiles">
      <Tile name="passing" text={`${before?.total ? `${share(before)} → ` : ""}${share(suite)}`} />
      {suite.usage.map(({ name, text }) => (
        <Tile name={name} text={text} />
      ))}
    </dl>
  );
}

function Tile({ name, text }: { name: string; text: string }): VNode {
  return (
    <div>
      <dt>{name}</dt>
      <dd class={text === "unknown" ? "muted" : undefined}>{text}</dd>
    </div>
  );
}

function Repeats({ suite }: { suite: SuiteSummary }): VNode | null {
  const all = Object.entries(suite.pass_at_k);
  if (all.length === 0) return null;
  const shown = all.filter((_, at) => at < 10 || at === all.length - 1);
  return (
    <Section title="Over first trials">
      <Table columns={["Trials, k", "pass@k: any passes", "pass^k: all pass"]}>
        {shown.map(([k, rate]) => (
          <tr>
            <th scope="row">{k}</th>
            <td>
              {percent(rate)}{" "}
              {k === "1" && suite.interval && <span class="muted">{describeInterval(suite.interval)}</span>}
            </td>
            <td>{percent(suite.pass_hat_k[k] ?? 0)}</td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}
