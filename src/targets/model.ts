import { fingerprint } from "../files/fingerprint.js";
import type { ChatRequest } from "../providers/chat.js";
import { type ChatSettings, prepareModel } from "../providers/model.js";
import { promptText } from "../suite/context.js";
import type { Site } from "../suite/site.js";
import { compileTemplate, MissingName } from "../suite/template.js";
import type { CommonTargetConfig, Target, TargetCase } from "./target.js";

/** A model, called through the provider's own SDK. */
export interface ModelConfig extends CommonTargetConfig, ChatSettings {
  /** The system prompt: a template. */
  system?: string;
  /** The user's turn: a template. Default: the input. */
  prompt?: string;
}

export async function prepare(config: ModelConfig, site: Site): Promise<Target> {
  const { system, prompt, params } = config;
  const model = await prepareModel(config, site);
  const template = await compileTemplate({ system, prompt: prompt ?? "{{ input }}" }, site.place, [
    "input",
    "vars",
    "context",
  ]);
  const requestFor = ({ id, input, vars, context }: TargetCase): ChatRequest => {
    try {
      const filled = template.render({ input, vars, context });
      const first =
        filled.system === undefined ? [] : [{ role: "system" as const, content: promptText(filled.system) }];
      return { messages: [...first, { role: "user", content: promptText(filled.prompt) }], params };
    } catch (error) {
      if (!(error instanceof MissingName)) throw error;
      throw error.place.error(
        `case ${id} has no ${error.path}, which this template uses`,
        "Add it to the case.",
      );
    }
  };
  return {
    record: { model: config.model, system, prompt, params },
    request: (subject) =>
      fingerprint([config.model, config.base_url, config.api, requestFor(subject), subject.toolResults]),
    async answer(subject) {
      const {
        text,
        stop,
        usage,
        model: served,
        system_fingerprint,
      } = await model.call(requestFor(subject), false);
      return { output: text, stop, usage, model: served, system_fingerprint };
    },
  };
}
