import type { Answer } from "../record/answer.js";
import { TrialError } from "../runtime/faults.js";
import { readLines } from "../suite/documents.js";
import type { Site } from "../suite/site.js";
import { asText } from "../text.js";
import { isFields, remember } from "../values.js";
import type { CommonTargetConfig, Target, TargetCase } from "./target.js";

/** Pinned outputs or traces. */
export interface RecordedConfig extends CommonTargetConfig {
  /** Lines of `{id, output}` or `{id, messages}`. Lines that share an id are successive trials. */
  recorded: string;
}

export function prepare(config: RecordedConfig, site: Site, cases: readonly TargetCase[]): Target {
  const file = site.locate(config.recorded);
  site.pin(site.read(config.recorded));
  const answers = new Map<string, Answer[]>();
  for (const { value, place } of readLines(site.runtime.cwd, file, site.place.at("recorded").location)) {
    if (!isFields(value) || value.id === undefined || value.output === undefined) {
      throw place.error("this line lacks an id or an output", "Write lines of {id, output}.");
    }
    remember(answers, asText(value.id), () => []).push({ output: asText(value.output) });
  }
  const missing = cases.find(({ id }) => !answers.has(id));
  if (missing)
    throw missing.place.error(`${file} has no line for case ${missing.id}`, "Record an output for it.");
  return {
    record: {},
    recorded: ({ id }) => answers.get(id)?.length ?? 0,
    answer({ id }, trial) {
      const answer = answers.get(id)?.[trial];
      if (!answer) throw new TrialError(`${file} has no more lines for this case`);
      return answer;
    },
  };
}
