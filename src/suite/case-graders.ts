import type { GradedCase } from "../config/case.js";
import type { Place } from "../config/place.js";
import type { Setup } from "../config/setup.js";
import { suggest } from "../config/suggest.js";
import { digest, fingerprint } from "../files/fingerprint.js";
import type { Check } from "../graders/grader.js";
import type { GraderRecord } from "../record/case.js";
import type { CaseRun } from "../record/run.js";
import { listOf, remember } from "../values.js";
import { isSlipFor, tagKey } from "./case-tags.js";
import type { CaseConfig, GradingConfig, TurnConfig } from "./config.js";
import { GraderDefinition } from "./grader-definition.js";
import { allGraders, type Case, type Grader, type Group, type ScriptedTurn } from "./suite.js";

/** Chooses the graders of each case and turn of a suite, binds them, and pins them. */
export class CaseGraders {
  private readonly members = new Map<GraderDefinition, Case[]>();
  private readonly used = new Set<GraderDefinition>();
  /** For each tag of a case: the grader's tag that it is probably a slip for. */
  private readonly slips = new Map<string, string | undefined>();
  private last?: { graders: Grader<Check>[]; pin: string; byName: Record<string, string> };

  constructor(
    private readonly setup: Setup,
    private readonly definitions: GraderDefinition[],
  ) {}

  async bind(config: CaseConfig, subject: Case): Promise<void> {
    const taken: GraderDefinition[] = [];
    if (config.turns) subject.turns = [];
    for (const [index, turn] of (config.turns ?? []).entries())
      subject.turns?.push(await this.bindTurn(turn, index, subject, taken));
    if (config.graders === undefined) this.refuseSlips(subject);
    // A conversation may leave `expected` to its turns.
    const offered =
      subject.expected !== undefined || taken.length === 0
        ? this.definitions
        : this.definitions.filter((each) => !(each.usesExpected && taken.includes(each)));
    const chosen = this.choose(config, subject, subject.place, offered);
    if (config.extra_graders)
      chosen.push(...(await this.extrasOf(config, subject, subject.place, subject.record)));
    if (chosen.length + taken.length === 0) throw noGrader(subject);
    for (const definition of chosen) {
      this.used.add(definition);
      if (definition.isGroup) {
        remember(this.members, definition, () => []).push(subject);
        continue;
      }
      const grader = definition.bind(subject);
      subject.graders.push(grader instanceof Promise ? await grader : grader);
    }
    subject.graders = judgesLast(subject.graders);
    this.pin(subject);
  }

  /** Call once every case is bound. */
  async finish(): Promise<Group[]> {
    for (const definition of this.definitions.filter((each) => !this.used.has(each))) {
      await definition.verify();
      definition.setup.warn(`The grader ${definition.name} applies to no case. Check its tags and when.`);
    }
    const groups: Group[] = [];
    for (const [definition, members] of this.members) groups.push(await groupOf(definition, members));
    return groups;
  }

  /** Unless it names its graders, a turn gets those of the suite that read what it expects. */
  private async bindTurn(
    config: TurnConfig,
    index: number,
    whole: Case,
    taken: GraderDefinition[],
  ): Promise<ScriptedTurn> {
    const { input, expected } = config;
    const [subject, place] = [{ ...whole, input, expected }, whole.place.at("turns", index)];
    const suffix = ` (turn ${index + 1})`;
    const offered = this.definitions.filter(
      (each) => expected !== undefined && each.usesExpected && !each.isGroup,
    );
    const chosen = this.choose(config, subject, place, offered);
    if (config.extra_graders)
      chosen.push(...(await this.extrasOf(config, subject, place, whole.record, suffix)));
    if (chosen.length === 0 && expected !== undefined) {
      throw place.error(
        `no grader reads the \`expected\` of turn ${index + 1} of case ${whole.id}`,
        "Name one under the turn's `graders`, or give the suite one that uses `expected`.",
      );
    }
    const graders: Grader<Check>[] = [];
    for (const definition of chosen) {
      if (definition.isGroup)
        throw place.error(`${definition.name} grades several cases together`, "Take it off this turn.");
      this.used.add(definition);
      taken.push(definition);
      graders.push({ ...(await definition.bind(subject)), name: `${definition.name}${suffix}` });
    }
    return { input, expected, graders: judgesLast(graders) };
  }

  private choose(
    config: GradingConfig,
    subject: GradedCase,
    place: Place,
    offered: GraderDefinition[],
  ): GraderDefinition[] {
    if (config.graders === undefined) return offered.filter((each) => each.matches(subject));
    return [...new Set(listOf(config.graders))].map((name) => {
      const definition = this.definitions.find((each) => each.name === name);
      if (definition) return definition;
      const known = this.definitions.map((each) => each.name);
      const remedy =
        known.length > 0
          ? suggest(name, known)
          : "Define it under the suite's `graders`, or under `extra_graders`.";
      throw place.at("graders").error(`the suite has no grader named "${name}"`, remedy);
    });
  }

  private async extrasOf(
    config: GradingConfig,
    subject: GradedCase,
    owner: Place,
    record: { extra_graders?: Record<string, GraderRecord> },
    suffix = "",
  ): Promise<GraderDefinition[]> {
    const extras: GraderDefinition[] = [];
    for (const [name, grader] of Object.entries(config.extra_graders ?? {})) {
      const place = owner.at("extra_graders", name);
      if (this.definitions.some((each) => each.name === name))
        throw place.error(`the suite already has a grader named "${name}"`, "Give this one another name.");
      const definition = await GraderDefinition.read(name, grader, this.setup.at(place));
      if (definition.isGroup)
        throw place.error(
          `${grader.type} grades several cases together`,
          "Define it under the suite's `graders`.",
        );
      record.extra_graders = { ...record.extra_graders, [`${name}${suffix}`]: definition.record };
      extras.push(definition);
    }
    return extras.filter((definition) => definition.matches(subject));
  }

  /** A mistyped tag would take a grader off its case unseen. */
  private refuseSlips({ id, tags, place }: Case): void {
    for (const tag of tags) {
      const meant = remember(this.slips, tag, () => {
        const known = this.definitions.flatMap((each) => each.tags);
        return known.includes(tagKey(tag)) ? undefined : known.find((each) => isSlipFor(tag, each));
      });
      if (meant === undefined || tags.some((each) => tagKey(each) === meant)) continue;
      throw place
        .at("tags")
        .error(
          `case ${id} has the tag "${tag}", so the graders for "${meant}" would skip it`,
          `Did you mean "${meant}"? Several tags go in a list. If the tag is right, name the case's \`graders\`.`,
        );
    }
  }

  /** Neighbouring cases mostly have the same graders, and then share their pins. */
  private pin(subject: Case): void {
    const {
      id,
      place,
      expected,
      turns,
      record: { pins },
    } = subject;
    const graders = allGraders(subject);
    const { last } = this;
    const alike = (grader: Grader<Check>, at: number): boolean =>
      grader.name === last?.graders[at]?.name && grader.pin === last.graders[at]?.pin;
    const kept = last?.graders.length === graders.length && graders.every(alike) ? last : undefined;
    const pin =
      kept?.pin ??
      digest(
        graders
          .map((grader) => grader.pin)
          .sort()
          .join(),
      );
    const unchanged = kept?.graders.every(({ filledPin }, at) => filledPin === graders[at]?.filledPin)
      ? kept.byName
      : undefined;
    const byName = unchanged ?? {};
    if (!unchanged) for (const { name, filledPin } of graders) byName[name] = filledPin;
    if (turns && Object.keys(byName).length < graders.length)
      throw place.error(
        `a grader of case ${id} is named like that of a turn`,
        'Take "(turn …)" out of its name.',
      );
    this.last = { graders, pin, byName };
    const perTurn = turns?.map((turn) => [turn.expected, turn.graders.map(({ name }) => name).sort()]);
    pins.grading = fingerprint(expected, perTurn ? fingerprint(perTurn, pin) : pin);
    pins.graders = byName;
  }
}

function judgesLast(graders: Grader<Check>[]): Grader<Check>[] {
  return graders.filter(({ snapshot }) => !snapshot).concat(graders.filter(({ snapshot }) => snapshot));
}

function noGrader({ id, vars, place }: Case): Error {
  const remedy =
    "graders" in vars || "extra_graders" in vars
      ? "Its graders are indented under `vars`; move them out."
      : "Add one under the suite's `graders`, or check their `tags` and `when`.";
  return place.error(`case ${id} has no grader, so it could never fail`, remedy);
}

async function groupOf(definition: GraderDefinition, all: Case[]): Promise<Group> {
  const { name, setup } = definition;
  const blocking = all.filter(({ record }) => !record.purpose);
  const members = blocking.length > 0 ? blocking : all;
  if (members.length < all.length) {
    setup.warn(
      `The grader ${name} leaves out its capability cases, since they must not block. To measure them, give them a grader of their own.`,
    );
  }
  const grader = await definition.bindGroup(members);
  const sorted = members.toSorted((a, b) => (a.id < b.id ? -1 : 1));
  const record: CaseRun = {
    id: name,
    ...setup.place.location,
    input: "",
    purpose: blocking.length > 0 ? undefined : "capability",
    members: members.map(({ id }) => id),
    pins: {
      input: fingerprint(sorted.map((member) => [member.id, member.record.pins.input])),
      grading: fingerprint([grader.pin, sorted.map((member) => member.expected)]),
      graders: { [name]: grader.filledPin },
    },
    trials: [],
  };
  return { grader, members, record };
}
