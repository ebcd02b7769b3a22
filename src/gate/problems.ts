import type { Run } from "../record/run.js";
import { listSome, percent, plural } from "../text.js";
import type { CaseComparison, Problem, SuiteComparison } from "./comparison.js";
import { completed, historyOf } from "./history.js";
import type { SuitePair } from "./pairs.js";
import { increasesOf } from "./usage.js";

const ACCEPT = '`noflip accept --all --reason "…"`';

const fail = (code: Problem["code"], message: string, remedy: string): Problem => ({
  verdict: "fail",
  code,
  message,
  remedy,
});
const open = (code: Problem["code"], message: string, remedy: string): Problem => ({
  verdict: "undecided",
  code,
  message,
  remedy,
});

/** Reasons against a `pass` that concern the run as a whole. */
export function runProblems(baseline: Run | undefined, run: Run): Problem[] {
  const problems: Problem[] = [];
  if (run.stopped) {
    problems.push(
      open(
        "stopped",
        `The run stopped early: ${run.stopped}.`,
        "Lift the cause, then add `--resume` to keep the finished trials.",
      ),
    );
  }
  for (const gap of run.gaps ?? [])
    problems.push(
      open(
        "gap",
        `The run is incomplete: ${gap}.`,
        "Run every shard on the same commit, and merge them all.",
      ),
    );
  if (baseline && (baseline.shard || baseline.gaps)) {
    problems.push(
      open(
        "gap",
        "The baseline is incomplete: a shard of it is missing.",
        "Record all of its shards, and join them with `noflip merge`.",
      ),
    );
  }
  const standard = run.kind === "baseline" ? (run.shard ? undefined : run) : baseline;
  if (standard && !anythingPasses(standard)) {
    problems.push(
      open(
        "nothing_passes",
        "Nothing passes in the baseline, so it guards no case.",
        "Mend the target or the graders on the base branch, then record the baseline again.",
      ),
    );
  }
  return problems;
}

export function suiteProblems(pair: SuitePair, suite: SuiteComparison): Problem[] {
  const found = [
    ...breaks(pair, suite),
    ...unraisedVersion(pair, suite),
    ...slide(suite),
    ...(pair.run.shard ? [] : [...increases(suite), ...tooFewGuarded(pair, suite)]),
    ...undecidedCases(pair, suite),
  ];
  return found.map((problem) => ({ ...problem, suite: suite.name }));
}

function anythingPasses(run: Run): boolean {
  return run.suites.some(({ cases }) => cases.some((record) => historyOf(run, record).marks.includes("1")));
}

function named(cases: CaseComparison[]): string {
  return listSome(cases.map(({ id }) => id).sort());
}

function breaks({ run }: SuitePair, { cases }: SuiteComparison): Problem[] {
  const onBase = run.kind === "baseline";
  const broken = cases.filter(({ change }) => change === (onBase ? "broken" : "regressed"));
  if (broken.length === 0) return [];
  const remedy = `Fix ${broken.length === 1 ? "it" : "them"}, or accept the change with ${ACCEPT} and commit accepted.yaml.`;
  if (!onBase)
    return [fail("regression", `${plural(broken.length, "case")} regressed: ${named(broken)}.`, remedy)];
  return [
    fail("broken", `${plural(broken.length, "case")} broken on the base branch: ${named(broken)}.`, remedy),
  ];
}

/** Only a pull request is held to this: two of them may raise the version to the same number and both merge. */
function unraisedVersion({ run, head, base, cases }: SuitePair, suite: SuiteComparison): Problem[] {
  if (run.kind !== "run" || !base || base.pin === head.pin || String(base.version) !== String(head.version))
    return [];
  const counts: [number, string][] = [
    [cases.filter((each) => !each.base).length, "new"],
    [cases.filter((each) => each.edited).length, "edited"],
    [cases.filter((each) => each.regraded).length, "graded differently"],
    [suite.cases.filter(({ change }) => change === "removed").length, "removed"],
  ];
  const changes = counts
    .filter(([count]) => count > 0)
    .map(([count, how]) => `${plural(count, "case")} ${how}`);
  const next = typeof head.version === "number" ? ` to ${Math.floor(head.version) + 1}` : "";
  return [
    fail(
      "version",
      `The pinned set differs from the baseline's${changes.length > 0 ? ` (${changes.join(", ")})` : ""}, but its version is still ${head.version}.`,
      `Raise \`version\`${next} in ${head.file}.`,
    ),
  ];
}

function slide({ slide }: SuiteComparison): Problem[] {
  if (!slide) return [];
  const { failed, predicted, p_value, cases } = slide;
  const evidence = `${failed} first trials failed where the histories predict ${predicted.toFixed(1)} (p = ${p_value.toPrecision(1)})`;
  return [
    fail(
      "slide",
      `A broad slide: ${evidence}, though no one of these cases stayed down: ${listSome(cases)}.`,
      `Look for what made the answers less reliable, or accept it with ${ACCEPT}.`,
    ),
  ];
}

function increases(suite: SuiteComparison): Problem[] {
  return increasesOf(suite).map(({ measure, share, limit }) => {
    const key = `\`gate.max_increase.${measure}\``;
    const name = measure.replace("_", " ");
    if (share === null) {
      const source =
        measure === "cost"
          ? "Set the target's `price`, have it report its cost"
          : "Have the target report its usage";
      return open(
        "increase",
        `The limit on ${name} cannot be checked: the figure is unknown.`,
        `${source}, or remove ${key}.`,
      );
    }
    const rise = Number.isFinite(share) ? `by ${percent(share)}` : "from none";
    return fail(
      "increase",
      `The total of ${name} rose ${rise}; the limit is ${percent(limit)}.`,
      `Bring it down, or raise ${key} and \`version\`.`,
    );
  });
}

/** A case that passes now counts as guarded where the next baseline will start its history afresh. */
function tooFewGuarded({ head, base, run }: SuitePair, { cases }: SuiteComparison): Problem[] {
  const limit = head.gate.max_unguarded;
  if (limit === undefined || run.filter || (!base && run.kind === "run")) return [];
  const counted = cases.filter(({ change, record }) => change !== "removed" && !record.purpose);
  const promising = ({ change, status }: CaseComparison): boolean =>
    run.kind === "run" && status === "pass" && ["new", "edited", "improved"].includes(change);
  const unguarded = counted.filter(
    (each) => !each.guarded && each.unguarded !== "broken" && !promising(each),
  );
  if (unguarded.length <= limit * counted.length + 1e-9) return [];
  return [
    fail(
      "unguarded",
      `${unguarded.length} of ${plural(counted.length, "case")} are unguarded; \`gate.max_unguarded\` allows ${percent(limit)}: ${named(unguarded)}.`,
      "Make them pass steadily, or mark them `purpose: capability`.",
    ),
  ];
}

function undecidedCases({ head, run }: SuitePair, { cases }: SuiteComparison): Problem[] {
  // A suite in which nothing ran has checked nothing, even if its cases are all new. Shards leave that to the merge.
  const blocking = !run.shard && head.cases.some(({ purpose }) => !purpose);
  const nothingRan = blocking && head.cases.every((record) => completed(record.trials).length === 0);
  const undecided = cases.filter(
    ({ change }) => change === "undecided" || (nothingRan && change !== "removed"),
  );
  const erring = undecided.filter((each) => errorOf(each) !== undefined);
  const failing = undecided.filter((each) => errorOf(each) === undefined);
  const unbased = failing.filter(
    ({ history, record }) => history === "" && record.trials.length > 0 && !record.regraded,
  );
  const unfinished = failing.filter(
    (each) => each.history !== "" || each.record.trials.length === 0 || each.record.regraded,
  );
  const problems: Problem[] = [];
  if (erring.length > 0 && !run.stopped) {
    const reasons = listSome([...new Set(erring.map((each) => errorOf(each) ?? ""))].sort(), 2);
    problems.push(
      open(
        "error",
        `${plural(erring.length, "case")} could not be checked: ${reasons}`,
        "Mend the cause, or run again if it has passed.",
      ),
    );
  }
  if (unbased.length > 0) {
    const message = `${plural(unbased.length, "case")} failed, with no baseline to say whether that is new: ${named(unbased)}.`;
    problems.push(open("no_baseline", message, "Record one on the base branch with `noflip baseline`."));
  }
  if (unfinished.length > 0) {
    const message = `${plural(unfinished.length, "case")} cannot be decided without further calls: ${named(unfinished)}.`;
    problems.push(open("error", message, "Use `noflip run` with this baseline."));
  }
  return problems;
}

/** Why the case's last trial, or its regrading, ended in an error. */
function errorOf({ after, record }: CaseComparison): string | undefined {
  const trial = after?.status === "error" ? after : record.regraded?.find(({ status }) => status === "error");
  const grade = trial?.grades.find(({ status }) => status === "error");
  return trial?.problem ?? (grade && `${grade.name}: ${grade.reason}`);
}
