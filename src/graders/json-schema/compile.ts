import type { AnySchema, Options, ValidateFunction } from "ajv";
import type { Ajv } from "ajv/dist/ajv.js";
import { InputError, messageOf } from "../../errors.js";
import type { Placed } from "../../suite/place.js";
import { Inspection } from "./inspect.js";
import type { Draft } from "./keywords.js";

const VALIDATORS: Record<Draft, () => Promise<new (options: Options) => Ajv>> = {
  "7": async () => (await import("ajv/dist/ajv.js")).Ajv,
  "2019-09": async () => (await import("ajv/dist/2019.js")).Ajv2019,
  "2020-12": async () => (await import("ajv/dist/2020.js")).Ajv2020,
};

export async function compileSchema({ value, place }: Placed): Promise<ValidateFunction> {
  const inspection = new Inspection();
  inspection.add(value, place);
  const ajv = new (await VALIDATORS[inspection.draft]())({
    strict: false,
    strictNumbers: true,
    meta: false,
    validateSchema: false,
    logger: false,
    allErrors: true,
    verbose: true,
    ownProperties: true,
    code: { optimize: false },
  });
  if (inspection.nodes.some((node) => node.value.format)) (await import("ajv-formats")).default.default(ajv);
  try {
    return ajv.compile(value as AnySchema);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw place.error(`this schema cannot be used: ${messageOf(error)}`, "Mend the schema.");
  }
}
