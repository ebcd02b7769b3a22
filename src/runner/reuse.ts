import type { Runtime } from "../exec/runtime.js";
import type { CasePair } from "../gate/pairs.js";
import type { Trial } from "../record/trial.js";
import type { Case, Group } from "../suite/suite.js";
import { once, remember } from "../values.js";
import { drawnIn } from "./answers.js";
import { basisOf, carriedFrom } from "./carry.js";
import { gradedAlike } from "./kept-grades.js";
import { callsIn, storedTrials } from "./stored-trials.js";
import { roundOf, type TrialMaker } from "./trials.js";

/** Answers the unaffected cases of one suite without its model. */
export class Reuse {
  /** A member's first reused trial, which its group goes by too. */
  private readonly firsts = new Map<CasePair, Promise<Trial | undefined>>();
  private readonly replayer;

  constructor(
    private readonly maker: TrialMaker,
    private readonly pairs: CasePair[],
    private readonly runtime: Runtime,
    /** `--reuse`, or a run with no key, in which a result of format 1 is better than none. */
    private readonly trusting: boolean,
  ) {
    const { capture } = maker.suite.target;
    this.replayer = once(
      async () =>
        capture &&
        new (await import("./replay.js")).Replayer(maker.source, capture, runtime, pairs[0]?.suite.base),
    );
  }

  /** A carried or replayed trial, or `undefined` if the case is affected. */
  next(pair: CasePair, role: Trial["role"]): Promise<Trial | undefined> {
    const subject = this.maker.subjectOf(pair);
    if ("members" in subject) return this.ofGroup(pair, subject, role);
    if (pair.head.trials.length > 0 || this.maker.suite.groups.length === 0)
      return this.ofCase(pair, subject, role);
    return remember(this.firsts, pair, () => this.ofCase(pair, subject, role));
  }

  private async ofCase(pair: CasePair, subject: Case, role: Trial["role"]): Promise<Trial | undefined> {
    const { maker } = this;
    const source = carriedFrom(pair, basisOf(maker.suite.target, subject), this.trusting);
    const trial =
      (source && (await this.carry(pair, source, role))) ?? (await this.replay(pair, subject, role));
    const { spend } = this.runtime.calls.meter;
    if (trial && role === "first")
      spend.saved_calls = (spend.saved_calls ?? 0) + callsIn(trial, (reused) => reused);
    return trial;
  }

  private async carry(pair: CasePair, source: Trial, role: Trial["role"]): Promise<Trial | undefined> {
    const trial = await this.maker.grade(pair, drawnIn(source), role, source);
    // People's labels are not pinned, and a stored answer may have a secret masked. A live trial settles either.
    const wavers = trial.grades.some(({ name, status: now }) => {
      const before = source.grades.find((grade) => grade.name === name)?.status;
      return before !== now && before !== "skipped" && now !== "skipped" && gradedAlike(pair, name);
    });
    return wavers ? undefined : { ...trial, request: source.request, evidence: "carried" };
  }

  private async replay(pair: CasePair, subject: Case, role: Trial["role"]): Promise<Trial | undefined> {
    const { maker } = this;
    const found = await (await this.replayer())?.replay(pair, subject, (drawn, source) =>
      maker.grade(pair, drawn, role, source),
    );
    if (!found) return undefined;
    if (found.trial) return { ...found.trial, evidence: "replayed" };
    pair.head.departure ??= found.departure;
    if (found.live) maker.offer(subject, pair.head.trials.length, found.live);
    return undefined;
  }

  /** Its members' stored answers are of different rounds, so a group's result stands only if none of theirs changed. */
  private async ofGroup(pair: CasePair, { members }: Group, role: Trial["role"]): Promise<Trial | undefined> {
    const source = storedTrials(pair).at(-1);
    const ids = new Set(members.map(({ id }) => id));
    const theirs = this.pairs.filter(({ head }) => ids.has(head.id));
    const unchanged = await Promise.all(
      theirs.map(async (member) => {
        const subject = this.maker.subjectOf(member) as Case;
        const trial = member.edited
          ? undefined
          : await remember(this.firsts, member, () => this.ofCase(member, subject, "first"));
        const outputOf = (each: Trial): string => roundOf([subject], [each]).answer.output;
        return (
          trial !== undefined && storedTrials(member).some((stored) => outputOf(stored) === outputOf(trial))
        );
      }),
    );
    return source && theirs.length === ids.size && !unchanged.includes(false)
      ? this.carry(pair, source, role)
      : undefined;
  }
}
