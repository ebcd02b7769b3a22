import { sameInput } from "../record/case.js";
import type { CaseRun, Run, SuiteRun } from "../record/run.js";
import type { Acceptance } from "../record/standing.js";
import { type History, historyOf, NO_HISTORY, pinsOfHistory } from "./history.js";
import {
  changedGraders,
  covers,
  isWhole,
  leftOut,
  type Matches,
  match,
  type Placed,
  sameGrading,
} from "./match.js";
import { type Noise, noiseOf } from "./noise.js";

/** A suite of the run beside the same suite of the baseline. */
export interface SuitePair {
  run: Run;
  head: SuiteRun;
  baseline?: Run;
  base?: SuiteRun;
  /** The base branch has this suite, or may have it, and there is nothing to compare with. */
  lacksBaseline: boolean;
  cases: CasePair[];
  /** The cases of `base` that the run lacks. Only the whole set shows them. */
  removed: CaseRun[];
}

export interface Pairing {
  matches: Matches;
  suites: SuitePair[];
}

/** A run is paired to be checked, planned and decided, and its trials change nothing about the pairs. */
const paired = new WeakMap<SuiteRun[], Pairing & { baseline?: Run; run: Run; whole: boolean }>();

const NONE: string[] = [];

/** A case of the run beside the baseline's case that it continues, which may have another id or suite. */
export class CasePair {
  readonly base?: CaseRun;
  readonly baseSuite?: SuiteRun;
  readonly noise?: Noise;
  readonly history: History = NO_HISTORY;
  /** Its input or its grading is not that of the baseline's case. */
  readonly rewritten: boolean = false;
  /** The target was asked something else than the history answered. */
  readonly edited: boolean = false;
  /** The question is the same, but the graders or `expected` are not. */
  readonly regraded: boolean = false;
  /** The graders that the history has not faced. */
  readonly changed: string[] = NONE;
  /** The reason of an entry in `accepted.yaml` that the baseline has not used up. */
  accepted?: string;

  constructor(
    readonly suite: SuitePair,
    readonly head: CaseRun,
    found: Placed | undefined,
  ) {
    const { baseline } = suite;
    if (!baseline || !found) return;
    this.base = found.record;
    this.baseSuite = found.suite;
    this.noise = noiseOf(baseline).get(found.suite);
    this.history = historyOf(baseline, found.record);
    this.rewritten = !sameInput(found.record.pins, head.pins) || !sameGrading(found.record.pins, head.pins);
    const pins = pinsOfHistory(found.record);
    if (pins === found.record.pins && !this.rewritten) return;
    this.edited = !sameInput(pins, head.pins);
    this.regraded = !this.edited && !sameGrading(pins, head.pins);
    if (this.regraded) this.changed = changedGraders(pins, head.pins);
  }

  /** Graders that may not guard the case yet. Their failure must not keep a judge from being asked. */
  get unproven(): string[] {
    return this.base?.waived?.concat(this.changed) ?? this.changed;
  }
}

export function pairUp(baseline: Run | undefined, run: Run, whole = isWhole(run)): Pairing {
  const kept = paired.get(run.suites);
  if (kept?.run === run && kept.baseline === baseline && kept.whole === whole) return kept;
  const matches = match(baseline, run, whole);
  const suites = run.suites.map((head) => {
    const base = matches.suites.get(head);
    const known = head.in_base === undefined ? baseline && covers(baseline, head.file) : !head.in_base;
    const removed = base && whole ? leftOut(base, matches) : [];
    const suite: SuitePair = {
      run,
      head,
      baseline,
      base,
      lacksBaseline: !base && !known,
      cases: [],
      removed,
    };
    suite.cases = head.cases.map((record) => new CasePair(suite, record, matches.cases.get(record)));
    if (head.accepted) addAcceptances(suite);
    return suite;
  });
  paired.set(run.suites, { matches, suites, baseline, run, whole });
  return { matches, suites };
}

/** An entry excuses one break, whatever it says: a case needs more entries than the baseline has used up. */
function addAcceptances({ head, base, cases }: SuitePair): void {
  const listed = new Set(head.accepted?.map(({ id }) => id));
  for (const pair of cases.filter((each) => listed.has(each.head.id))) {
    // A renamed or moved case may have brought its entries along, or left them as they were.
    const about = ({ id }: Acceptance): boolean => id === pair.head.id || id === pair.base?.id;
    const entries = head.accepted?.filter(about) ?? [];
    const elsewhere = pair.baseSuite === base ? [] : (pair.baseSuite?.accepted ?? []);
    const brought = elsewhere.filter(({ reason }) => entries.some((entry) => entry.reason === reason));
    const spent = [...(base?.accepted ?? []), ...brought].filter((entry) => about(entry) && !entry.pending);
    pair.accepted = entries.slice(spent.length).findLast(({ id }) => id === pair.head.id)?.reason;
  }
}
