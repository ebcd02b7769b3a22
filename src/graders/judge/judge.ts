import { type ChatSettings, prepareModel } from "../../providers/model.js";
import { TrialError } from "../../runtime/faults.js";
import type { Site } from "../../suite/site.js";
import { isFields, parseJson } from "../../values.js";
import type { Check, CommonConfig } from "../grader.js";

export interface JudgeConfig extends CommonConfig, ChatSettings {
  type: "judge";
  rubric: string;
}

const schema = {
  type: "object",
  properties: {
    reason: { type: "string" },
    verdict: { type: "string", enum: ["pass", "fail", "unknown"] },
    score: { type: "integer" },
  },
  required: ["reason", "verdict", "score"],
  additionalProperties: false,
};

export async function prepare(config: JudgeConfig, site: Site, written: JudgeConfig): Promise<Check> {
  const model = await prepareModel(config, site);
  return {
    judge: { model: config.model, rubric: written.rubric, prompt_version: 1, params: config.params },
    async grade({ text }) {
      const content = `Rubric: ${config.rubric}\n\nAnswer:\n${text}`;
      const format = { name: "verdict", schema, strict: true };
      const reply = await model.call(
        { messages: [{ role: "user", content }], format, params: config.params },
        true,
      );
      const read = parseJson(reply.text);
      if (
        !isFields(read) ||
        (read.verdict !== "pass" && read.verdict !== "fail" && read.verdict !== "unknown")
      ) {
        throw new TrialError("the judge's reply cannot be read");
      }
      return {
        status: read.verdict,
        reason: String(read.reason),
        score: Number(read.score),
        model: reply.model,
        usage: reply.usage,
      };
    },
  };
}
