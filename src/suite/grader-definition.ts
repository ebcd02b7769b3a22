import { stringify } from "safe-stable-stringify";
import type { GradedCase } from "../config/case.js";
import { check } from "../config/check.js";
import { inlineFiles } from "../config/file-refs.js";
import { withCellTypes, withNumeralTypes } from "../config/schema-types.js";
import { compileSelector, type Selector } from "../config/selector.js";
import type { Setup } from "../config/setup.js";
import { compileTemplate, MissingName, type Template } from "../config/template.js";
import { InputError } from "../errors.js";
import { digest, fingerprint } from "../files/fingerprint.js";
import {
  type Check,
  type CommonConfig,
  type GraderModule,
  type GroupCheck,
  snapshotKey,
} from "../graders/grader.js";
import { GRADERS, type GraderConfig } from "../graders/table.js";
import type { GraderRecord } from "../record/case.js";
import { type Fields, hasNumerals, remember, replaceNumerals, valueAt } from "../values.js";
import { readTags, tagKey } from "./case-tags.js";
import type { Grader } from "./suite.js";
import { validateGrader } from "./validators.js";

const NAMES = ["input", "vars", "context", "expected"];
/** Connection settings are rendered later, against `env`; the others are not templates at all. */
const UNRENDERED = ["base_url", "headers", "embeddings", "env", "examples", "when", "tags"];
/** These go to a library or a provider, which takes only ordinary numbers. */
const PLAIN_NUMBERS = ["schema", "params", "examples"];

/** A grader as a suite or a case defines it. Cases that fill its placeholders alike share one prepared grader. */
export class GraderDefinition {
  private readonly prepared = new Map<string, Grader<Check>>();
  private readonly pins = new Map<string, { pin: string; unnamed: string }>();
  private readonly selectors = new Map<string, Promise<Selector>>();
  readonly tags: string[];
  readonly isGroup: boolean;
  private readonly when?: string[];

  private constructor(
    readonly name: string,
    readonly record: GraderRecord & CommonConfig,
    readonly setup: Setup,
    private readonly module: GraderModule<GraderConfig>,
    private readonly template: Template<Fields>,
  ) {
    this.tags = readTags(record.tags).map(tagKey);
    this.isGroup = "prepareGroup" in module;
    this.when = record.when?.split(".");
    if (this.when && ![...NAMES, "tags"].includes(this.when[0] ?? "")) {
      throw setup.place
        .at("when")
        .error(
          `"${record.when}" is not a field of a case`,
          "Name one such as expected.says or vars.country, without braces.",
        );
    }
  }

  static async read(name: string, config: GraderConfig, setup: Setup): Promise<GraderDefinition> {
    const { value, data } = await inlineFiles(config, setup, true, "exact");
    const rendered = Object.entries(value).filter(
      ([key]) => !UNRENDERED.includes(key) && !data.includes(key),
    );
    const template = await compileTemplate(Object.fromEntries(rendered), setup.place, NAMES);
    const module = (await GRADERS[config.type]()) as GraderModule<GraderConfig>;
    return new GraderDefinition(name, { ...value }, setup, module, template);
  }

  get usesExpected(): boolean {
    return this.when?.[0] === "expected" || this.template.names.includes("expected");
  }

  matches(subject: GradedCase): boolean {
    if (this.tags.length > 0 && !subject.tags.some((tag) => this.tags.includes(tagKey(tag)))) return false;
    if (!this.when) return true;
    const value = valueAt(subject, this.when);
    // Every case has a `context` and `tags`, though they may be empty.
    return (
      value !== undefined &&
      value !== null &&
      !(this.when.length === 1 && Array.isArray(value) && value.length === 0)
    );
  }

  /** Not async where it can help it, since a suite may fill a grader in 100,000 ways. */
  bind(subject: GradedCase): Grader<Check> | Promise<Grader<Check>> {
    const grader =
      this.template.names.length > 0 ? this.bindFilled(subject) : (this.prepared.get("") ?? this.prepare(""));
    const { expected } = subject;
    // A script is handed the whole of `expected`, placeholders or not.
    if (this.record.type !== "script" || expected === undefined) return grader;
    return Promise.resolve(grader).then((script) => ({
      ...script,
      filledPin: digest(`${script.filledPin}${exactText(expected)}`),
    }));
  }

  private bindFilled(subject: GradedCase): Grader<Check> | Promise<Grader<Check>> {
    const filled = this.fill(subject);
    const text = exactText(filled);
    const filling = this.filling(text, subject);
    const key = filling === text ? text : `${text}${filling}`;
    const blame = (error: unknown): never => {
      throw forCase(error, subject.id);
    };
    try {
      const grader = this.prepared.get(key) ?? this.prepare(key, filled, filling);
      return grader instanceof Promise ? grader.catch(blame) : grader;
    } catch (error) {
      return blame(error);
    }
  }

  /** Checks what can be checked of a grader that no case uses. */
  async verify(): Promise<void> {
    if (this.template.names.length === 0 && !this.isGroup) await this.prepare("");
  }

  async bindGroup(members: GradedCase[]): Promise<Grader<GroupCheck>> {
    const setup = this.setup.at(this.setup.place);
    const fillings: string[] = [];
    const filled = members.map((member) => {
      const fields = this.fill(member);
      fillings.push(`${member.id}\t${this.filling(exactText(fields), member)}`);
      try {
        return { id: member.id, config: this.configOf(fields) };
      } catch (error) {
        throw forCase(error, member.id);
      }
    });
    const [first] = filled;
    if (!("prepareGroup" in this.module) || !first) throw new Error(`${this.name} grades no group`);
    const prepared = await this.module.prepareGroup(filled, setup);
    return this.wrap(
      first.config,
      prepared,
      setup,
      fillings.sort().join(),
      await this.selectorOf(first.config),
    );
  }

  private prepare(key: string, filled?: Fields, filling = ""): Grader<Check> | Promise<Grader<Check>> {
    const config = this.configOf(filled);
    if (!("prepare" in this.module)) throw new Error(`${this.name} grades only groups`);
    const setup = this.setup.at(this.setup.place);
    const keep = (prepared: Check, select?: Selector): Grader<Check> => {
      const grader = this.wrap(config, prepared, setup, `${filling}${prepared.imports ?? ""}`, select);
      if (prepared.judge) grader.snapshot = snapshotKey(prepared.judge);
      this.prepared.set(key, grader);
      return grader;
    };
    const prepared = this.module.prepare(config, setup, this.record as GraderConfig);
    if (config.path === undefined && !(prepared instanceof Promise)) return keep(prepared);
    return Promise.all([prepared, this.selectorOf(config)]).then(([check, select]) => keep(check, select));
  }

  private async selectorOf({ path }: GraderConfig): Promise<Selector | undefined> {
    if (path === undefined) return undefined;
    return remember(this.selectors, path, () => compileSelector(path, this.setup.place.at("path")));
  }

  private wrap<T>(
    config: GraderConfig,
    check: T,
    { pins: files }: Setup,
    filling: string,
    select?: Selector,
  ): Grader<T> {
    const { pin, unnamed } = remember(this.pins, files.join(), () => ({
      pin: fingerprint([this.name, this.record, files]),
      unnamed: digest(exactText([{ ...this.record, tags: undefined, when: undefined }, files])),
    }));
    const filledPin = filling === "" ? unnamed : digest(`${unnamed}${filling}`);
    return { name: this.name, not: config.not ?? false, select, check, pin, filledPin };
  }

  /** What the placeholders hold. The text of a context document is under test, so an edit of it changes no grader. */
  private filling(filled: string, subject: GradedCase): string {
    const { names } = this.template;
    if (!names.includes("context")) return filled;
    return exactText(names.map((name) => (name === "context" ? null : valueAt(subject, [name]))));
  }

  private fill(subject: GradedCase): Fields {
    try {
      return this.template.render(subject as unknown as Fields);
    } catch (error) {
      if (!(error instanceof MissingName)) throw error;
      throw error.place.error(
        `case ${subject.id} has no ${error.path}, which the grader ${this.name} uses`,
        `Add it to the case, or give the grader \`when: ${error.path}\`.`,
      );
    }
  }

  private configOf(filled: Fields | undefined): GraderConfig {
    let config: Fields = { ...this.record, ...(filled ?? this.template.render({})) };
    if (!hasNumerals(config) && validateGrader(config)) return config;
    if (filled) config = withCellTypes(validateGrader, config);
    for (const key of PLAIN_NUMBERS) if (key in config) config[key] = replaceNumerals(config[key], Number);
    config = withNumeralTypes(validateGrader, config);
    return check(validateGrader, config, this.setup.place, `the grader ${this.name}`);
  }
}

/** The same for equal values, whatever the order of their keys, and different if a number is spelled differently. */
function exactText(value: unknown): string {
  return stringify(replaceNumerals(value, ({ text }) => ({ $number: text }))) ?? "";
}

/** The grader is written once, so its line alone does not say which of many cases filled it badly. */
function forCase(error: unknown, id: string): unknown {
  return error instanceof InputError
    ? new InputError(`${error.problem} (for case ${id})`, error.remedy, error.location)
    : error;
}
