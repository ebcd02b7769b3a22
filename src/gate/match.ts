// Identity follows content: which suite and which case of the baseline each one of a run continues.
import { type CasePins, sameInput } from "../record/case.js";
import type { CaseRun, Run, SuiteRun } from "../record/run.js";
import { leadsTo } from "../suite-paths.js";
import { remember } from "../values.js";

export interface Placed {
  suite: SuiteRun;
  record: CaseRun;
}

export interface Matches {
  suites: Map<SuiteRun, SuiteRun>;
  cases: Map<CaseRun, Placed>;
}

/** What a shard or a filter leaves out is not removed. */
export function isWhole(run: Run): boolean {
  return !run.shard && !run.filter && !run.gaps;
}

/** Whether the run would have found this suite file, had it been there. */
export function covers({ paths = ["evals"] }: Run, file: string): boolean {
  return paths.some((path) => leadsTo(path, file));
}

/** A part of a run cannot tell a renamed case from a copy, so it goes by what `noteWholeSet` saw in the whole. */
export function match(baseline: Run | undefined, run: Run, whole: boolean): Matches {
  const matches: Matches = { suites: new Map(), cases: new Map() };
  if (!baseline) return matches;
  matchSuites(baseline, run, matches, whole);
  if (whole) matchCases(baseline, run, matches);
  else followNotes(baseline, run, matches);
  return matches;
}

/** The baseline's suites that the run has no counterpart for. */
export function unmatchedSuites(baseline: Run | undefined, { suites }: Matches): SuiteRun[] {
  const taken = new Set(suites.values());
  return baseline?.suites.filter((suite) => !taken.has(suite)) ?? [];
}

/** Whether the suite is no longer at its file, as opposed to lying outside this run's paths. */
export function hasLeft(run: Run, { file }: SuiteRun): boolean {
  return covers(run, file) || run.gone_files?.includes(file) === true;
}

/** A shell that expands `packages/*` leaves a deleted package out, so a run of all the rest answers for it too. */
export function hasDisappeared(baseline: Run, run: Run, suite: SuiteRun): boolean {
  return covers(run, suite.file) || baseline.suites.every((each) => hasLeft(run, each));
}

function matchSuites(baseline: Run, run: Run, matches: Matches, whole: boolean): void {
  const tests: ((head: SuiteRun, base: SuiteRun) => boolean)[] = [
    (head, base) => !whole && base.file === head.formerly,
    (head, base) => base.name === head.name && (base.file === head.file || hasLeft(run, base)),
    (head, base) => base.file === head.file,
    (head, base) => whole && hasLeft(run, base) && base.pin === head.pin,
    (head, base) => whole && hasLeft(run, base) && sharesMostCases(head, base),
  ];
  const free = [...baseline.suites];
  for (const test of tests) {
    for (const head of run.suites.filter((suite) => !matches.suites.has(suite))) {
      const at = free.findIndex((base) => test(head, base));
      for (const base of at < 0 ? [] : free.splice(at, 1)) matches.suites.set(head, base);
    }
  }
}

function sharesMostCases(head: SuiteRun, base: SuiteRun): boolean {
  const contentOf = ({ id, input, pins }: CaseRun): string => (input === undefined ? id : pins.input);
  const contents = new Set(head.cases.map(contentOf));
  return base.cases.filter((record) => contents.has(contentOf(record))).length * 2 >= base.cases.length;
}

type Key = (record: CaseRun) => string;
const byId: Key = ({ id }) => id;
const byInput: Key = ({ pins }) => pins.input;
const byContent: Key = ({ pins }) => pins.input + pins.grading;

function matchCases(baseline: Run, run: Run, matches: Matches): void {
  const strays = unmatchedSuites(baseline, matches).filter((suite) => hasLeft(run, suite));
  const left: Placed[][] = strays.map((suite) => suite.cases.map((record) => ({ suite, record })));
  for (const [head, base] of matches.suites) {
    // Most cases are where they were.
    let free: Placed[] = [];
    base.cases.forEach((record, at) => {
      const own = head.cases[at];
      if (own?.id === record.id && isUnedited(own, record)) matches.cases.set(own, { suite: base, record });
      else free.push({ suite: base, record });
    });
    free = pairBy(head.cases, free, byId, matches, isUnedited);
    free = pairBy(head.cases, free, byContent, matches, isRenamed);
    free = pairBy(head.cases, free, byInput, matches, isRenamed);
    left.push(pairBy(head.cases, free, byId, matches, () => true));
  }
  const all = run.suites.flatMap(({ cases }) => cases);
  pairBy(all, pairBy(all, left.flat(), byContent, matches, isRenamed), byInput, matches, isRenamed);
}

function isUnedited(head: CaseRun, base: CaseRun): boolean {
  return sameInput(head.pins, base.pins);
}

/** A case with no input, such as a recorded one, has little but its id to go by. */
function isRenamed(head: CaseRun, base: CaseRun): boolean {
  const related = head.input !== undefined || head.id.includes(base.id) || base.id.includes(head.id);
  return related && isUnedited(head, base);
}

/** Pairs the cases that are still single and share a key, in order. Gives back the baseline's that remain. */
function pairBy(
  heads: CaseRun[],
  free: Placed[],
  keyOf: Key,
  { cases }: Matches,
  fits: (head: CaseRun, base: CaseRun) => boolean,
): Placed[] {
  if (free.length === 0) return free;
  const queues = new Map<string, Placed[]>();
  for (const each of free.toReversed()) remember(queues, keyOf(each.record), () => []).push(each);
  for (const head of heads) {
    const queue = cases.has(head) ? undefined : queues.get(keyOf(head));
    const next = queue?.at(-1);
    if (!next || !fits(head, next.record)) continue;
    cases.set(head, next);
    queue?.pop();
  }
  return [...queues.values()].flatMap((queue) => queue.reverse());
}

function followNotes(baseline: Run, run: Run, { suites, cases }: Matches): void {
  const indexes = new Map<SuiteRun, Map<string, CaseRun>>();
  for (const head of run.suites) {
    for (const each of head.cases) {
      const { formerly } = each;
      if (formerly === null) continue;
      const suite = formerly ? baseline.suites.find(({ file }) => file === formerly.file) : suites.get(head);
      if (!suite) continue;
      const index = remember(indexes, suite, () => new Map(suite.cases.map((record) => [record.id, record])));
      const record = index.get(formerly?.id ?? each.id);
      if (record) cases.set(each, { suite, record });
    }
  }
}

/** Format 1 has no fingerprint for each grader, and so none of what a script imports. */
export function sameGrading(a: CasePins, b: CasePins): boolean {
  if (a.grading !== b.grading) return false;
  if (a.graders) for (const name in b.graders) if (a.graders[name] !== b.graders[name]) return false;
  return true;
}

/** The graders of `after` that `before` lacks, or has in another form. */
export function changedGraders(before: CasePins, after: CasePins): string[] {
  const { graders = {} } = after;
  return Object.keys(graders).filter((name) => before.graders?.[name] !== graders[name]);
}

/** The cases of a baseline's suite that no case of the run continues. */
export function leftOut(base: SuiteRun, { cases }: Matches): CaseRun[] {
  const taken: CaseRun[] = [];
  for (const { suite, record } of cases.values()) if (suite === base) taken.push(record);
  if (taken.length === base.cases.length) return [];
  const continued = new Set(taken);
  return base.cases.filter((record) => !continued.has(record));
}
