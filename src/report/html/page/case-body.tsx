import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { passesIn } from "../../../gate/history.js";
import type { Trial } from "../../../record/trial.js";
import type { Detail, Row } from "../data.js";
import { Answers } from "./answers.js";
import { Badge, Section } from "./atoms.js";
import { Fired, Grades } from "./grades.js";
import { QuestionFacts } from "./question.js";
import { Standing } from "./standing.js";
import { beforeOf, suiteOf } from "./store.js";
import { Strip } from "./strip.js";
import { Traces } from "./traces.js";
import { Trials } from "./trials.js";
import { useKeys } from "./use-keys.js";

export function CaseBody({ row, detail }: { row: Row; detail: Detail }): VNode {
  const { trials, past = [] } = detail;
  const [before, setBefore] = useState(beforeOf(detail));
  const [after, setAfter] = useState(trials[detail.after]);
  const step = (by: number) => (): void => setAfter((after && trials[trials.indexOf(after) + by]) ?? after);
  useKeys({ "[": step(-1), "]": step(1) });
  const suite = suiteOf(row);
  const base = (before || row.history !== "") && (
    <SideHead name="Base" marks={row.history} trial={before}>
      <Strip label="History" marks={row.history} trials={past} shown={before} onShow={setBefore} />
    </SideHead>
  );
  const head = row.change !== "removed" && (
    <SideHead name="Head" marks={row.marks} trial={after}>
      <Strip label="This run" marks={row.marks} trials={trials} shown={after} onShow={setAfter} />
    </SideHead>
  );
  return (
    <>
      <Standing row={row} detail={detail} />
      {after && <Fired trial={after} suite={suite} />}
      {detail.regrading && <Fired trial={detail.regrading} suite={suite} />}
      <Section title="Case">
        <QuestionFacts detail={detail} />
      </Section>
      <Answers before={before} after={after} heads={[base, head]} />
      {!detail.past && row.history.length > 1 && (
        <p class="muted">To keep this large report small, the history's other answers are left out.</p>
      )}
      <Traces before={before?.answer} after={after?.answer} />
      <Grades before={before} after={after} suite={suite} own={detail.record.extra_graders} />
      <Trials detail={detail} shown={after} onShow={setAfter} />
    </>
  );
}

function SideHead(props: { name: string; marks: string; trial?: Trial; children: VNode }): VNode {
  const { name, marks, trial, children } = props;
  return (
    <>
      <p>
        <b>{name}</b> {trial && <Badge kind={trial.status} />}
        {marks && <span class="muted">{`${passesIn(marks)} of ${marks.length} passed`}</span>}
      </p>
      {children}
    </>
  );
}
