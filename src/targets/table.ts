import type { CommandConfig } from "./command.js";
import type { ModelConfig } from "./model.js";
import type { RecordedConfig } from "./recorded.js";
import type { TargetModule } from "./target.js";

/** By the key that selects the kind. */
export interface TargetConfigs {
  model: ModelConfig;
  command: CommandConfig;
  recorded: RecordedConfig;
}

export type TargetConfig = TargetConfigs[keyof TargetConfigs];

/** Each is loaded only by a suite that uses it. */
export const TARGETS: { [Kind in keyof TargetConfigs]: () => Promise<TargetModule<TargetConfigs[Kind]>> } = {
  model: () => import("./model.js"),
  command: () => import("./command.js"),
  recorded: () => import("./recorded.js"),
};
