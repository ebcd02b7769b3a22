import type { CodeKeywordDefinition, KeywordCxt } from "ajv";
import type { Ajv } from "ajv/dist/ajv.js";
import { _, Name, str } from "ajv/dist/compile/codegen/index.js";

/** Replaces the keywords to which ajv gives wrong answers, whatever way the schema is written. */
export function correct(ajv: Ajv): void {
  ajv.removeKeyword("multipleOf").addKeyword({
    keyword: "multipleOf",
    type: "number",
    errors: false,
    error: { message: ({ schemaCode }) => str`must be a multiple of ${schemaCode}` },
    validate: isMultiple,
  });
  const original = ajv.getKeyword("unevaluatedItems") as CodeKeywordDefinition | false;
  if (!original) return;
  ajv.removeKeyword("unevaluatedItems").addKeyword({
    ...original,
    code(context: KeywordCxt) {
      const { it, gen, data } = context;
      // A count that is known only while validating may be `true` or `undefined`, which ajv takes for numbers.
      if (it.items instanceof Name)
        it.items = gen.const("evaluated", _`${it.items} === true ? ${data}.length : ${it.items} || 0`);
      original.code(context);
    },
  });
}

/** 19.99 is a multiple of 0.01, though not in binary. */
function isMultiple(step: number, value: number): boolean {
  if (Number.isInteger(step)) return value % step === 0;
  const times = value / step;
  return Math.abs(times - Math.round(times)) <= 4 * Number.EPSILON * Math.abs(times);
}
