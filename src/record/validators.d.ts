// Generated from run.ts by scripts/schemas.js, so that no schema is compiled at start-up.
import type { ValidateFunction } from "ajv";
import type { Run } from "./run.js";

export const validateRun: ValidateFunction<Run>;
