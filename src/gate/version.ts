import { isDeepStrictEqual } from "node:util";
import { sameInput } from "../record/case.js";
import type { CaseRun, Run, SuiteRun } from "../record/run.js";
import type { SetChanges } from "../record/standing.js";
import { once } from "../values.js";
import { changedGraders, sameGrading } from "./match.js";
import { pairUp, type SuitePair } from "./pairs.js";

/** Writes into a run what only the whole set shows, before a filter or a shard narrows it. */
export function noteWholeSet(baseline: Run | undefined, run: Run): void {
  if (!baseline) return;
  for (const suite of pairUp(baseline, run, true).suites) {
    noteMoves(suite);
    suite.head.unversioned = unversionedChanges(suite);
  }
}

function noteMoves(suite: SuitePair): void {
  if (suite.base && suite.base.file !== suite.head.file) suite.head.formerly = suite.base.file;
  const ids = once(() => new Set(suite.base?.cases.map(({ id }) => id)));
  for (const { head, base, baseSuite } of suite.cases) {
    if (base ? baseSuite !== suite.base || base.id !== head.id : ids().has(head.id))
      head.formerly = base && baseSuite ? { file: baseSuite.file, id: base.id } : null;
  }
}

/** Whether a forgotten `version` ends the run before its first call. Against a foreign baseline it is no proof. */
export function isRefused({ suites, facts }: Run): boolean {
  return !facts?.foreign_baseline && suites.some(({ unversioned }) => unversioned);
}

/**
 * The changes that could weaken a suite, if its version is still the baseline's. Adding, moving and renaming
 * weaken nothing. Only a pull request is held to this: two may raise the version to the same number and both merge.
 */
export function unversionedChanges({ run, head, base, cases, removed }: SuitePair): SetChanges | undefined {
  if (run.kind !== "run" || !base || String(base.version) !== String(head.version)) return undefined;
  const settingsOf = ({ gate }: SuiteRun): unknown => JSON.parse(JSON.stringify(gate));
  const gate = !isDeepStrictEqual(settingsOf(base), settingsOf(head));
  const imports = new Set<string>();
  const changes = { edited: 0, regraded: 0, demoted: 0, removed: removed.length, gate };
  for (const { head: record, base: before, rewritten } of cases) {
    if (before && isDemoted(before, record)) changes.demoted++;
    if (!before || !rewritten) continue;
    const regraded = !sameGrading(before.pins, record.pins);
    if (isEdited(before, record)) changes.edited++;
    else if (regraded) changes.regraded++;
    if (regraded && before.pins.grading === record.pins.grading)
      for (const name of changedGraders(before.pins, record.pins)) imports.add(name);
  }
  if (!Object.values(changes).some(Boolean)) return undefined;
  return imports.size > 0 ? { ...changes, imports: [...imports] } : changes;
}

/** A group's members answer for their own edits, so the group is weakened only by losing some. */
function isEdited(before: CaseRun, after: CaseRun): boolean {
  if (before.members && after.members) return after.members.length < before.members.length;
  return !sameInput(before.pins, after.pins);
}

export function isDemoted(before: CaseRun, after: CaseRun): boolean {
  if (before.purpose) return false;
  const fewerTrials = (after.first_trials ?? 1) < (before.first_trials ?? 1);
  return after.purpose !== undefined || (before.strict === true && !after.strict) || fewerTrials;
}
