import { InputError } from "../errors.js";
import { CheckoutError, checkOut } from "../exec/checkout.js";
import type { Runtime } from "../exec/runtime.js";
import { passed } from "../gate/history.js";
import type { CasePair } from "../gate/pairs.js";
import type { Host } from "../host.js";
import { loadSuites } from "../suite/load.js";
import type { Case, Suite } from "../suite/suite.js";
import { remember } from "../values.js";
import { AnswerSource } from "./answers.js";
import { basisOf } from "./carry.js";
import { type GradeReplay, Replayer } from "./replay.js";
import { storedTrials } from "./stored-trials.js";

/** The base's own target and case, or why there are none, as a clause in lower case. */
export type Control = { source: AnswerSource; subject: Case } | string;

export interface ControlOptions {
  /** The commit that the change is on top of, which the baseline may be behind. */
  baseCommit?: string;
  concurrency?: number;
}

/** Finds a way to try the base now. A control can excuse a failure, so it must be shown to be the base. */
export class Controls {
  private readonly checkouts = new Map<string, Promise<Runtime>>();
  private readonly suites = new Map<string, Promise<{ suite: Suite; source: AnswerSource } | string>>();
  private readonly before = new Map<Suite, Promise<AnswerSource | undefined>>();

  constructor(
    private readonly host: Host,
    private readonly runtime: Runtime,
    private readonly options: ControlOptions,
  ) {}

  async find(pair: CasePair, suite: Suite, subject: Case, grade: GradeReplay): Promise<Control> {
    if (pair.edited) return "the case was edited";
    if (suite.target.capture) return this.ofProgram(pair, grade);
    if (suite.target.asBefore) return this.ofModel(pair, suite, subject);
    return "the base of a program that is not captured cannot be told from the change";
  }

  private async ofModel(pair: CasePair, suite: Suite, subject: Case): Promise<Control> {
    const latest = storedTrials(pair).at(-1)?.request;
    const [, address] = basisOf(suite.target, subject)?.split(".") ?? [];
    if (latest?.includes(".") && !latest.endsWith(`.${address}`))
      return "the model's address is not the baseline's";
    if (suite.target.dependencies && latest !== basisOf(suite.target, subject))
      return "the files that the model depends on changed";
    const { baseCommit } = this.options;
    const behind = baseCommit !== undefined && baseCommit !== pair.suite.baseline?.commit;
    const actual = behind ? await this.inCheckout(pair, baseCommit) : undefined;
    if (typeof actual === "object" && actual.source.target.address?.() === suite.target.address?.())
      return actual;
    const source = await remember(this.before, suite, () => this.asBefore(pair, suite));
    if (source && source.target.request?.(subject) === pair.base?.request) return { source, subject };
    // A context document is stored only as a fingerprint.
    const found = await this.inCheckout(pair, pair.suite.baseline?.commit);
    if (typeof found === "string") return found;
    return found.subject.record.request === pair.base?.request
      ? found
      : "the baseline's request could not be made again";
  }

  private async asBefore(
    { suite: { base } }: CasePair,
    { target }: Suite,
  ): Promise<AnswerSource | undefined> {
    try {
      const before = base?.target.kind === "model" ? await target.asBefore?.(base.target) : undefined;
      return before && new AnswerSource(before, this.options.concurrency);
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }

  /**
   * An editable install or a workspace link can make a checkout run the change's code. One that replays the stored
   * trial does not, and then neither does that of a later base commit, which has no trial of its own to replay.
   */
  private async ofProgram(pair: CasePair, grade: GradeReplay): Promise<Control> {
    const { baseCommit = pair.suite.baseline?.commit } = this.options;
    const drawnAt = storedTrials(pair).findLast(passed)?.commit;
    let why = "the baseline names no commit";
    for (const commit of new Set([baseCommit, pair.suite.baseline?.commit, drawnAt].filter(Boolean))) {
      const found = await this.inCheckout(pair, commit);
      if (typeof found === "string") why = found;
      else if (await this.replays(found, pair, grade)) return this.inCheckout(pair, baseCommit ?? commit);
      else
        why =
          "the base commit's checkout does not replay the baseline's trial, so it may not be running the base's code";
    }
    return why;
  }

  private async replays(
    { source, subject }: Exclude<Control, string>,
    pair: CasePair,
    grade: GradeReplay,
  ): Promise<boolean> {
    const { capture } = source.target;
    return (
      capture !== undefined &&
      new Replayer(source, capture, this.runtime, pair.suite.base).isTheBase(pair, subject, grade)
    );
  }

  private async inCheckout({ base, suite }: CasePair, commit: string | undefined): Promise<Control> {
    if (!commit || !suite.base) return "the baseline names no commit";
    const { file, capture } = suite.base;
    const loaded = await remember(this.suites, `${commit} ${file}`, async () => {
      try {
        const runtime = await remember(this.checkouts, commit, () => this.checkOut(commit));
        const [found] = await loadSuites(runtime, [file], { calibrating: true });
        if (!found) return "the base commit lacks the suite";
        found.target.capture?.adopt(capture, false);
        return { suite: found, source: new AnswerSource(found.target, this.options.concurrency) };
      } catch (error) {
        if (error instanceof InputError) return `the base commit's suite does not load: ${error.problem}`;
        if (error instanceof CheckoutError)
          return `the base commit could not be checked out: ${error.message}`;
        throw error;
      }
    });
    if (typeof loaded === "string") return loaded;
    const subject = loaded.suite.cases.find(
      ({ id, record }) => id === base?.id && record.pins.input === base.pins.input,
    );
    return subject ? { source: loaded.source, subject } : "the base commit lacks the case";
  }

  private async checkOut(commit: string): Promise<Runtime> {
    const checkout = await checkOut(this.host, commit);
    this.runtime.afterClose(() => checkout.remove());
    return this.runtime.inCheckout(checkout.cwd);
  }
}
