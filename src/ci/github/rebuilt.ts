import { passed } from "../../gate/history.js";
import { usesGrader } from "../../record/grader-types.js";
import type { Run, SuiteRun } from "../../record/run.js";

/**
 * A program may fail in the base's files only because nothing was built there, or because it imports the pull
 * request's code. So its failures excuse nothing: such a case keeps the history that it had, or has none.
 */
export function believable(suite: SuiteRun, previous: Run | undefined): SuiteRun {
  if (isSelfContained(suite)) return suite;
  const earlier = previous?.suites.find(({ name }) => name === suite.name)?.cases;
  const known = new Map(earlier?.map((record) => [record.id, record]));
  const cases = suite.cases.map((record) =>
    record.trials.some(passed)
      ? record
      : (known.get(record.id) ?? { ...record, trials: [], past: undefined, broken: undefined }),
  );
  return { ...suite, cases };
}

/** A model at an address of the suite's own may be a server that the job built from the pull request. */
function isSelfContained(suite: SuiteRun): boolean {
  const { kind, settings } = suite.target;
  return (kind === "recorded" || (kind === "model" && !settings?.base_url)) && !usesGrader(suite, "script");
}
