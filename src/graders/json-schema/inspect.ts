import type { Place, Placed } from "../../suite/place.js";
import { nearest } from "../../suite/suggest.js";
import { clip } from "../../text.js";
import { type Fields, isFields } from "../../values.js";
import { DRAFTS, type Draft, isSchema, KEYWORDS, type Keyword, keywordOf } from "./keywords.js";

const DRAFT_URLS: [RegExp, Draft][] = [
  [/^https?:\/\/json-schema\.org\/draft-07\/schema#?$/, "7"],
  [/^https?:\/\/json-schema\.org\/draft\/2019-09\/schema#?$/, "2019-09"],
  [/^https?:\/\/json-schema\.org\/draft\/2020-12\/schema#?$/, "2020-12"],
];

/** Notes that editors, OpenAPI and schema generators add. */
const NOTES =
  /^(x-.*|example|discriminator|externalDocs|xml|markdownDescription|enumNames|propertyOrdering)$/;

/** Checks schemas before ajv sees them, and lists their parts. ajv passes over what it does not know. */
export class Inspection {
  /** Every schema that is not just `true` or `false`, nested ones included. */
  readonly nodes: Placed<Fields>[] = [];
  /** The draft that `$schema` names. */
  declared?: Draft;
  private possible = DRAFTS;

  /** Without a `$schema`, the earliest draft that has all the keywords met, which is the quickest to load. */
  get draft(): Draft {
    return this.possible[0] ?? "2020-12";
  }

  add(value: unknown, place: Place): void {
    if (!isSchema(value)) {
      throw place.error(
        `${clip(JSON.stringify(value) ?? "", 60)} is not a schema`,
        "Write a map such as { type: string }.",
      );
    }
    if (!isFields(value)) return;
    this.nodes.push({ value, place });
    if (value.$schema !== undefined) this.declare(value.$schema, place.at("$schema"));
    for (const [key, item] of Object.entries(value)) {
      const keyword = keywordOf(key, item);
      if (keyword) this.addKeyword(key, keyword, item, place.at(key));
      else if (!NOTES.test(key)) refuseUnknown(key, place.at(key));
    }
  }

  private declare(url: unknown, place: Place): void {
    const draft = DRAFT_URLS.find(([pattern]) => pattern.test(String(url)))?.[1];
    if (!draft) {
      throw place.error(
        `the $schema ${String(url)} is not supported`,
        "Use draft 7, 2019-09 or 2020-12, or remove $schema.",
      );
    }
    this.narrow(`draft ${draft}`, [draft], place);
    this.declared = draft;
  }

  private narrow(what: string, drafts: Draft[], place: Place): void {
    const possible = this.possible.filter((draft) => drafts.includes(draft));
    if (possible.length === 0) {
      throw place.error(
        `${what} has no meaning in draft ${this.draft}, in which the rest of the schema is written`,
        `Write all of it in one draft, such as ${drafts.at(-1)}, and name that in $schema.`,
      );
    }
    this.possible = possible;
  }

  private addKeyword(key: string, { shape, drafts }: Keyword, value: unknown, place: Place): void {
    if (!shape.fits(value)) {
      throw place.error(
        `the schema's ${key} must be ${shape.name}, but is ${clip(JSON.stringify(value) ?? "", 60)}`,
        "Mend the schema.",
      );
    }
    if (drafts !== DRAFTS) this.narrow(key === "items" ? "a list of items" : key, drafts, place);
    if (shape.holds === "itself") this.add(value, place);
    if (shape.holds !== "parts") return;
    for (const [name, part] of Array.isArray(value) ? value.entries() : Object.entries(value as Fields)) {
      if (!(key === "dependencies" && Array.isArray(part))) this.add(part, place.at(name));
    }
  }
}

function refuseUnknown(key: string, place: Place): never {
  const known = [...KEYWORDS.keys()];
  const lowered = known.map((each) => each.toLowerCase());
  const meant = known[lowered.indexOf(nearest(key, lowered) ?? "")];
  throw place.error(
    `the schema has the unknown keyword "${key}", which would check nothing`,
    meant
      ? `Did you mean "${meant}"?`
      : `A property's schema goes under properties. If this is a note of your own, name it x-${key}.`,
  );
}
