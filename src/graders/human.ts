import type { Site } from "../suite/site.js";
import type { Check, CommonConfig } from "./grader.js";

export interface HumanConfig extends CommonConfig {
  type: "human";
  labels: string;
}

export function prepare(_config: HumanConfig, site: Site): Check {
  throw site.place.error("the human grader is not built yet", "Use another grader.");
}
