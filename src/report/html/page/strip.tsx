import type { VNode } from "preact";
import type { Trial } from "../../../record/trial.js";
import type { Row } from "../data.js";
import { MARKS } from "../terms.js";

const STATUSES = Object.fromEntries(Object.entries(MARKS).map(([status, mark]) => [mark, status]));

/** The end of the history, then of this run. A failure is also shorter, for readers who cannot tell the colours. */
export function SmallStrip({ row: { history, marks } }: { row: Row }): VNode {
  const draw = (some: string): VNode[] => Array.from(some, (mark) => <i class={`tone-${STATUSES[mark]}`} />);
  return (
    <span class="small-strip" aria-hidden="true">
      <span>{draw(history.slice(-10))}</span>
      <span>{draw(marks.slice(history ? -5 : -15))}</span>
    </span>
  );
}

interface Props {
  label: string;
  marks: string;
  /** The trials behind the last of the marks. */
  trials: Trial[];
  shown?: Trial;
  onShow: (trial: Trial) => void;
}

/** A mark for each trial, oldest first. Those whose answers are at hand can be opened. */
export function Strip({ label, marks, trials, shown, onShow }: Props): VNode {
  return (
    <div class="strip" role="group" aria-label={label}>
      {Array.from(marks, (mark, at) => {
        const trial = trials[at - (marks.length - trials.length)];
        const name = `${trial?.role === "rerun" ? "Rerun, trial" : "Trial"} ${at + 1}: ${STATUSES[mark]}`;
        return (
          <button
            type="button"
            class={`tone-${STATUSES[mark]}`}
            aria-label={name}
            title={trial ? name : `${name}. Its answer is not in this report.`}
            disabled={!trial}
            aria-pressed={trial !== undefined && trial === shown}
            onClick={() => trial && onShow(trial)}
          >
            {{ "1": "✓", "0": "✕" }[mark] ?? mark}
          </button>
        );
      })}
    </div>
  );
}
