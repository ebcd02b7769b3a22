import type { Runtime } from "../exec/runtime.js";
import { MASK } from "../exec/secrets.js";
import { fingerprint } from "../files/fingerprint.js";
import { sameAnswer } from "../gate/cause.js";
import { passed } from "../gate/history.js";
import type { CasePair } from "../gate/pairs.js";
import type { Capture } from "../providers/relay/capture.js";
import { Recording } from "../providers/relay/recording.js";
import type { Departure, SuiteRun, TargetRecord } from "../record/run.js";
import type { Trial } from "../record/trial.js";
import type { Case } from "../suite/suite.js";
import { valueAt } from "../values.js";
import type { AnswerSource, Drawn } from "./answers.js";
import { describeDeparture } from "./departure.js";
import { coveringEveryStep, replayable, stepsOf, storedTrials, unsteadyPair } from "./stored-trials.js";

/** What came of running the change's code on stored replies. */
export type Replayed =
  | { trial: Trial }
  /** The case is affected. `live` is its first live trial, where the replay could go on as one. */
  | { trial?: undefined; departure?: Departure; live?: Drawn };

export type GradeReplay = (drawn: Drawn, source: Trial) => Promise<Trial>;

/** Replays the stored trials of one captured target. */
export class Replayer {
  /** For a case whose replay failed: the stored trials that its reruns go through in turn. */
  private readonly reruns = new Map<CasePair, Trial[]>();
  private readonly unseenChange?: Departure;

  constructor(
    private readonly source: AnswerSource,
    private readonly capture: Capture,
    private readonly runtime: Runtime,
    base: SuiteRun | undefined,
  ) {
    this.unseenChange = base?.capture && this.changeBeyondRequests(base);
  }

  async replay(pair: CasePair, subject: Case, grade: GradeReplay): Promise<Replayed> {
    const queue = this.reruns.get(pair);
    if (queue) return this.rerun(queue, pair, subject, grade);
    if (this.unseenChange) return { departure: this.unseenChange };
    const sources = sourcesOf(pair);
    let first: Trial | undefined;
    for (const source of coveringEveryStep(sources)) {
      const found = await this.once(
        pair,
        subject,
        source,
        (drawn) =>
          first && !drawn.problem && sameAnswer(drawn.answer, source.answer)
            ? Promise.resolve(first)
            : grade(drawn, source),
        !first,
      );
      if (!found.trial) return found;
      if (passed(found.trial)) {
        first ??= found.trial;
        continue;
      }
      // A trial that takes other steps would not meet what broke this one.
      const steps = stepsOf(source).join();
      const others = sources.filter((each) => each !== source && stepsOf(each).join() === steps);
      this.reruns.set(pair, [...others, source]);
      return found;
    }
    // Only live trials can show that a broken case is fixed.
    if (!first || pair.base?.broken) return {};
    this.reruns.set(pair, sources.length > 1 ? [...sources.slice(1), ...sources.slice(0, 1)] : sources);
    return { trial: first };
  }

  /** Whether this target makes every one of the baseline's requests, and passes as the baseline did. */
  async isTheBase(pair: CasePair, subject: Case, grade: GradeReplay): Promise<boolean> {
    const current = sourcesOf(pair);
    // A base that has moved on without a passing trial is known only by the last that did pass.
    const older = storedTrials(pair)
      .filter((trial) => passed(trial) && trial.calls)
      .slice(-1);
    const sources = coveringEveryStep(current.length > 0 ? current : older);
    if (sources.length === 0 || this.unseenChange) return false;
    for (const source of sources) {
      const { trial } = await this.once(pair, subject, source, (drawn) => grade(drawn, source), false);
      if (trial?.status !== source.status || trial.problem !== undefined) return false;
    }
    return true;
  }

  private async rerun(queue: Trial[], pair: CasePair, subject: Case, grade: GradeReplay): Promise<Replayed> {
    // The last is the one that was replayed first. Another may be from before a change of the base, and is passed over.
    for (let source = queue.shift(); source; source = queue.shift()) {
      const stored = source;
      const found = await this.once(pair, subject, stored, (drawn) => grade(drawn, stored), false);
      if (found.trial) queue.push(stored);
      if (found.trial || queue.length === 0) return found;
    }
    return {};
  }

  private async once(
    pair: CasePair,
    subject: Case,
    source: Trial,
    grade: (drawn: Drawn) => Promise<Trial>,
    mayGoLive: boolean,
  ): Promise<Replayed> {
    const { capture, runtime } = this;
    const calls = source.calls ?? [];
    const recording = new Recording({ calls, mayGoLive });
    const drawn = await this.source.draw(subject, pair.head.trials.length, recording);
    if (recording.departure) {
      const departure = runtime.secrets.redact(
        describeDeparture(recording.departure, [...recording.ignored, ...capture.ignore]),
      );
      return { departure, live: recording.replaying ? undefined : drawn };
    }
    // On a fork, a program that stops half way may only lack a secret of its own.
    const halted = drawn.problem !== undefined && recording.calls.length < calls.length;
    if (halted && pair.suite.run.keyless && source.problem === undefined) return {};
    const slowest = Math.max(
      ...(drawn.answer?.turns ?? [drawn.answer]).map((each) => each?.usage?.latency_ms ?? 0),
    );
    if (slowest > (this.source.target.timeoutMs ?? Infinity)) return {};
    const trial = await grade(drawn);
    // The mask may be all that is wrong with it.
    const masked =
      trial.status === "fail" && passed(source) && calls.some(({ reply }) => reply.includes(MASK));
    return masked ? {} : { trial };
  }

  /** What a replay cannot see, since it is not in the requests. */
  private changeBeyondRequests(base: SuiteRun): Departure | undefined {
    const { capture, source } = this;
    const written = (record: Pick<TargetRecord, "settings"> | undefined, ...keys: string[]): string =>
      fingerprint(valueAt(record?.settings, keys) ?? null);
    const differs = (...keys: string[]): boolean =>
      written(base.target, ...keys) !== written(this.runtime.secrets.redact(source.target.record), ...keys);
    const moved = capture.movedVariable() ?? capture.variables.find((name) => differs("env", name));
    if (moved) return { summary: `the address in ${moved} changed` };
    // A pattern that is too wide would hide the change that it came with.
    return differs("capture", "ignore") ? { summary: "`capture.ignore` changed" } : undefined;
  }
}

/** The trials to replay, in order: those that passed, or else the latest. A broken case stands as it last was. */
function sourcesOf(pair: CasePair): Trial[] {
  if (unsteadyPair(storedTrials(pair))) return [];
  const all = replayable(pair);
  const passing = pair.base?.broken ? [] : all.filter(passed);
  if (passing.length > 0) return passing;
  // The base's own failure, which it never confirmed, must not be replayed as the change's.
  return pair.base?.broken || !pair.history.trials.some(passed) ? all.slice(0, 1) : [];
}
