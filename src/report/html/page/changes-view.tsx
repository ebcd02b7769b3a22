import type { VNode } from "preact";
import type { Difference } from "../../../gate/comparison.js";
import { Section } from "./atoms.js";
import { Diff } from "./diff-view.js";
import { summary } from "./store.js";

/** What differs between the two runs, and so could explain a flip: the prompt above all. */
export function ChangesView(): VNode {
  const changed = summary.suites.filter(({ differences }) => differences.length > 0);
  if (changed.length === 0) {
    const comparable = summary.base && summary.base.id !== summary.head.id;
    return (
      <p class="nothing">
        {comparable
          ? "The two runs record the same prompts, models, settings and graders."
          : "There is no baseline to compare with."}
      </p>
    );
  }
  return (
    <>
      {changed.map(({ name, differences }) => (
        <section>
          <h2>{name}</h2>
          {differences.map((difference) => (
            <Changed difference={difference} />
          ))}
        </section>
      ))}
    </>
  );
}

function Changed({ difference: { what, before, after } }: { difference: Difference }): VNode {
  return (
    <Section title={what.replace(/^t/, "T")}>
      {before === undefined && after === undefined ? (
        <p class="muted">Its fingerprint changed. A run does not store the contents.</p>
      ) : (
        <Diff before={before ?? ""} after={after ?? ""} />
      )}
    </Section>
  );
}
