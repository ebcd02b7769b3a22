import { Lane } from "../exec/lane.js";
import type { Runtime } from "../exec/runtime.js";
import type { CasePair } from "../gate/pairs.js";
import type { Work } from "../gate/trials-so-far.js";
import type { Trial } from "../record/trial.js";
import type { Suite } from "../suite/suite.js";
import { remember } from "../values.js";
import { AnswerSource } from "./answers.js";
import type { Control, Controls } from "./control.js";
import type { CrashWait } from "./crashes.js";
import type { Journal } from "./journal.js";
import { Reuse } from "./reuse.js";
import { callsIn } from "./stored-trials.js";
import { TrialMaker } from "./trials.js";

const OPEN_TRIALS = 1024;
const LIGHT_ANSWER = 2048;

/** What the work on every suite of a run has in common. */
export interface Shared {
  runtime: Runtime;
  journal?: Journal;
  trusting: boolean;
  concurrency?: number;
  crashes: CrashWait;
  controls(): Promise<Controls>;
}

/** Does each kind of work that the gate asks for, and writes what comes of it on the case's record. */
export class SuiteWork {
  private readonly maker: TrialMaker;
  private readonly reuse: Reuse;
  /** Answers wait in memory for their judges, so only so many trials are under way. */
  private readonly open: Lane;
  private readonly controls = new Map<CasePair, Promise<Control>>();

  constructor(
    private readonly suite: Suite,
    pairs: CasePair[],
    private readonly shared: Shared,
  ) {
    const { runtime, journal, concurrency, trusting } = shared;
    const source = new AnswerSource(suite.target, concurrency);
    this.maker = new TrialMaker(suite, source, runtime, (id, index) =>
      journal?.find([suite.record.name, id, "draw", index]),
    );
    const most = Math.max(OPEN_TRIALS, 2 * (concurrency ?? 0));
    this.open = new Lane({ key: "trials", start: most, most });
    this.reuse = new Reuse(this.maker, pairs, runtime, trusting);
  }

  async perform(work: Work, pair: CasePair): Promise<void> {
    const { maker } = this;
    const { head } = pair;
    if ("afterCrash" in work && work.afterCrash) await this.shared.crashes.wait();
    switch (work.kind) {
      case "draw": {
        const drawn = await this.several(pair, "draw", head.trials.length, work.count, (index) =>
          maker.make(pair, work.role, index),
        );
        head.trials = head.trials.concat(drawn);
        return;
      }
      case "reuse":
        return this.reuseOne(pair, work.role);
      case "control":
        return this.control(pair, work.count);
      case "regrade":
        head.regraded = await this.several(pair, "regrade", 0, work.trials.length, (index) =>
          maker.regrade(pair, work.trials[index] as Trial, false),
        );
        return;
      case "recheck":
        [head.rechecked] = await this.several(pair, "recheck", 0, 1, async () => {
          // Like any flip, a change of mind counts only if it holds a second time.
          const again = await maker.regrade(pair, work.trial, true);
          return again.status === work.trial.status ? again : maker.regrade(pair, work.trial, true);
        });
    }
  }

  private async reuseOne(pair: CasePair, role: Trial["role"]): Promise<void> {
    const { head, suite } = pair;
    const { journal } = this.shared;
    const index = head.trials.length;
    const wentLive = journal?.find([suite.head.name, head.id, "draw", index]);
    const trial = wentLive
      ? undefined
      : (journal?.find([suite.head.name, head.id, "reuse", index]) ?? (await this.reuse.next(pair, role)));
    if (!trial) head.affected = true;
    else if (isLight(trial)) head.trials = head.trials.concat(trial);
    else head.trials = head.trials.concat(await this.several(pair, "reuse", index, 1, async () => trial));
  }

  private async control(pair: CasePair, count: number): Promise<void> {
    const { maker, shared, suite } = this;
    const { head } = pair;
    const subject = maker.subjectOf(pair);
    const control =
      "members" in subject
        ? "a group has none"
        : await remember(this.controls, pair, async () =>
            (await shared.controls()).find(pair, suite, subject, (drawn, source) =>
              maker.grade(pair, drawn, "first", source),
            ),
          );
    if (typeof control === "string") {
      head.no_control = shared.runtime.secrets.redact(control);
      return;
    }
    const { spend } = shared.runtime.calls.meter;
    const drawn = await this.several(pair, "control", head.controls?.length ?? 0, count, async (index) => {
      const trial = await maker.grade(pair, await control.source.draw(control.subject, index), "rerun");
      if (trial.status !== "error")
        spend.control_calls = (spend.control_calls ?? 0) + callsIn(trial, (reused) => !reused);
      return trial;
    });
    head.controls = (head.controls ?? []).concat(drawn);
  }

  /** Each goes through the journal, which keeps its texts out of memory, and has it already after an interruption. */
  private async several(
    { suite, head }: CasePair,
    kind: Work["kind"],
    start: number,
    count: number,
    make: (index: number) => Promise<Trial>,
  ): Promise<Trial[]> {
    const { journal } = this.shared;
    const inTurn = async (index: number): Promise<Trial> => {
      await this.open.enter(false);
      return make(index).finally(() => this.open.leave());
    };
    const one = (index: number): Promise<Trial> =>
      journal ? journal.once([suite.head.name, head.id, kind, index], () => inTurn(index)) : make(index);
    return count === 1
      ? [await one(start)]
      : Promise.all(Array.from({ length: count }, (_, at) => one(start + at)));
  }
}

/** A reused trial needs no journal if it cost nothing, and holds little beyond what the baseline has on disk. */
function isLight({ evidence, answer, grades }: Trial): boolean {
  const paid = grades.some(({ usage, snapshot, reused }) => usage ?? (snapshot && !reused));
  return !paid && (evidence === "carried" || JSON.stringify(answer ?? "").length < LIGHT_ANSWER);
}
