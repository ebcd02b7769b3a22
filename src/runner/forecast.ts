import type { Progress } from "../exec/progress.js";
import type { Task } from "../gate/plan.js";
import type { Suite } from "../suite/suite.js";
import { plural } from "../text.js";

/** First histories cost ten times a pull request, which should surprise nobody. */
export function announceCalls(tasks: Task[], suites: Suite[], progress: Progress): void {
  if (suites.every(({ target, record }) => target.recorded && !record.judges)) return;
  const judges = new Map(
    suites.flatMap(({ cases }) =>
      cases.map(({ record, graders }) => [record.pins, graders.filter(({ snapshot }) => snapshot).length]),
    ),
  );
  const counts = { fresh: 0, target: 0, judge: 0 };
  for (const task of tasks) {
    const { head } = task.pair;
    const work = task.next();
    if (work?.kind !== "draw" || head.members) continue;
    if (work.count > 1) counts.fresh++;
    if (head.recorded === undefined) counts.target += work.count;
    counts.judge += work.count * (judges.get(head.pins) ?? 0);
  }
  if (counts.fresh === 0 || counts.target + counts.judge === 0) return;
  const judging = counts.judge > 0 ? ` and about ${plural(counts.judge, "call")} to judges` : "";
  progress.say(
    `${plural(counts.fresh, "case")} ${counts.fresh === 1 ? "needs" : "need"} a history: this baseline takes ${plural(counts.target, "call")} to the target${judging}.`,
  );
}
