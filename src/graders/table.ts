import type { ContainsConfig } from "./contains.js";
import type { ExactConfig } from "./exact.js";
import type { GraderModule } from "./grader.js";
import type { HumanConfig } from "./human.js";
import type { JudgeConfig } from "./judge/judge.js";
import type { RegexConfig } from "./regex.js";

export type GraderConfig = ContainsConfig | ExactConfig | HumanConfig | JudgeConfig | RegexConfig;

/** Each is loaded only by a suite that uses it. */
export const GRADERS: { [Config in GraderConfig as Config["type"]]: () => Promise<GraderModule<Config>> } = {
  contains: () => import("./contains.js"),
  exact: () => import("./exact.js"),
  human: () => import("./human.js"),
  judge: () => import("./judge/judge.js"),
  regex: () => import("./regex.js"),
};
