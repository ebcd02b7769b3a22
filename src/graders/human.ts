import { LabelIndex } from "../calibration/label-index.js";
import { readLabelsIfAny } from "../calibration/labels.js";
import { showLocation } from "../errors.js";
import { TrialError } from "../runtime/faults.js";
import { perRuntime } from "../runtime/per-runtime.js";
import type { Site } from "../suite/site.js";
import { remember } from "../values.js";
import type { Check, CommonConfig } from "./grader.js";

/** People's verdicts, each for one exact answer. An answer without one is an error. */
export interface HumanConfig extends CommonConfig {
  type: "human";
  /**
   * A file of `{input, output, label}`, as `noflip review` writes it. It is not part of the pinned set.
   * @minLength 1
   */
  labels: string;
}

const indexesOf = perRuntime(() => new Map<string, Promise<LabelIndex>>());

export async function prepare(config: HumanConfig, site: Site, written: HumanConfig): Promise<Check> {
  if (config.labels !== written.labels)
    throw site.place.at("labels").error("labels cannot hold a placeholder", "Name one file for all cases.");
  const file = site.locate(config.labels);
  const index = await remember(indexesOf(site.runtime), file, () => readIndex(file, site));
  return {
    grade({ case: { id, input }, answer }) {
      // Labels are given to stored answers, in which secrets are masked.
      const [label, ...others] = index.find({ id, input }, site.runtime.secrets.redact(answer));
      if (!label)
        throw new TrialError(`${file} has no label for this answer; give one with \`noflip review\``);
      const where = showLocation(label.place.location);
      const rival = others.find((other) => other.label !== label.label);
      if (rival)
        throw new TrialError(
          `${where} and line ${rival.place.location.line} disagree on this answer; keep one`,
        );
      return {
        status: label.label === "pass" ? "pass" : "fail",
        reason: `labelled ${label.label} at ${where}${label.note ? `: ${label.note}` : ""}`,
      };
    },
  };
}

async function readIndex(file: string, site: Site): Promise<LabelIndex> {
  const labels = await readLabelsIfAny(file, site);
  const paired = labels.find(({ label }) => label !== "pass" && label !== "fail");
  if (paired)
    throw paired.place.error(
      `"${paired.label}" labels a pair of answers`,
      "A human grader takes pass or fail.",
    );
  return new LabelIndex(labels);
}
