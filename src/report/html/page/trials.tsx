import type { VNode } from "preact";
import type { Trial } from "../../../record/trial.js";
import { clip } from "../../../text.js";
import { firedGrades } from "../../describe.js";
import type { Detail } from "../data.js";
import { Badge, Section, Table } from "./atoms.js";

const ROLES: Record<Trial["role"], string> = { first: "first", rerun: "rerun", history: "after a fix" };

interface Props {
  detail: Detail;
  shown?: Trial;
  onShow: (trial: Trial) => void;
}

/** This run's trials at a glance, where there are several. */
export function Trials({ detail: { trials, record }, shown, onShow }: Props): VNode | null {
  const named = trials.map((trial, at): [string, Trial] => [`${at + 1}, ${ROLES[trial.role]}`, trial]);
  if (record.rechecked) named.push(["a stored answer, judged again", record.rechecked]);
  if (named.length < 2) return null;
  return (
    <Section title="Every trial">
      <Table columns={["Trial", "Status", "Output"]}>
        {named.map(([name, trial]) => (
          <tr class={trial === shown ? "shown" : undefined}>
            <th scope="row">
              <button type="button" class="link" aria-pressed={trial === shown} onClick={() => onShow(trial)}>
                {name}
              </button>
            </th>
            <td>
              <Badge kind={trial.status} />{" "}
              <code>
                {firedGrades(trial)
                  .map((grade) => grade.name)
                  .join(", ")}
              </code>
            </td>
            <td class="long">{clip(trial.answer?.output ?? trial.problem ?? "", 160)}</td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}
