import { isDeepStrictEqual } from "node:util";
import type { SuiteRun } from "../record/run.js";
import type { Trial } from "../record/trial.js";
import { asText } from "../text.js";
import type { Difference } from "./comparison.js";
import type { CasePair, SuitePair } from "./pairs.js";

type Candidate = [kind: Difference["kind"], what: string, before: unknown, after: unknown];

/** What differs between the two runs of a suite, and so could explain a flip. */
export function differencesOf(suite: SuitePair): Difference[] {
  const { base, head } = suite;
  if (!base) return [];
  const [before, after] = [base.target, head.target];
  const candidates: Candidate[] = [
    ["prompt", "the system prompt", before.system, after.system],
    ["prompt", "the prompt", before.prompt, after.prompt],
    ["model", "the model", before.model, after.model],
    ["params", "the parameters", before.params, after.params],
    ["tools", "the tools", before.tools, after.tools],
    [
      "settings",
      "the target's settings",
      { kind: before.kind, ...before.settings },
      { kind: after.kind, ...after.settings },
    ],
    ...byKey("record", "the recorded fact", before.record, after.record),
    ...byKey("grader", "the grader", base.graders, head.graders),
    ...served(base, head),
  ];
  const differences = candidates
    .filter(([, , a, b]) => !isDeepStrictEqual(stored(a), stored(b)))
    .map(([kind, what, a, b]): Difference => ({ kind, what, before: shown(a), after: shown(b) }));
  if (before.files !== after.files) {
    differences.push({
      kind: "files",
      what: after.kind === "recorded" ? "the recorded outputs" : "the target's program",
    });
  }
  const documents = new Set(suite.cases.flatMap(changedDocuments));
  return [...differences, ...[...documents].sort().map(documentDifference)];
}

export function changedDocuments({ base, head }: CasePair): string[] {
  if (!head.context || !base?.context) return [];
  const before = base.context;
  return Object.keys(head.context).filter((path) => path in before && before[path] !== head.context?.[path]);
}

export function documentDifference(path: string): Difference {
  return { kind: "context", what: `the context document ${path}` };
}

function byKey(kind: Difference["kind"], noun: string, before: object = {}, after: object = {}): Candidate[] {
  const [a, b] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  return [...new Set([...a.keys(), ...b.keys()])]
    .sort()
    .map((key) => [kind, `${noun} ${key}`, a.get(key), b.get(key)]);
}

/** Providers serve several back ends at once, so only a name that the baseline never saw is a difference. */
function served(base: SuiteRun, head: SuiteRun): Candidate[] {
  const after = servedNames(head);
  if (after.size === 0) return [];
  const before = servedNames(base);
  const show = (names: string[]): string => names.toSorted().join(", ");
  return [...after].flatMap(([what, { kind, names }]): Candidate[] => {
    const known = before.get(what)?.names;
    return known && !names.every((name) => known.includes(name))
      ? [[kind, what, show(known), show(names)]]
      : [];
  });
}

function servedNames(suite: SuiteRun): Map<string, { kind: Difference["kind"]; names: string[] }> {
  const found = new Map<string, { kind: Difference["kind"]; names: string[] }>();
  const add = (kind: Difference["kind"], what: string, name: string): void => {
    const entry = found.get(what) ?? { kind, names: [] };
    if (!entry.names.includes(name)) entry.names.push(name);
    found.set(what, entry);
  };
  const note = ({ answer, grades }: Trial): void => {
    if (answer?.model) add("served_model", "the model served", answer.model);
    if (answer?.system_fingerprint)
      add("system_fingerprint", "the system_fingerprint", answer.system_fingerprint);
    for (const { name, model, reused } of grades) {
      if (model && !reused) add("judge_model", `the model served for the judge ${name}`, model);
    }
  };
  for (const record of suite.cases) record.trials.forEach(note);
  return found;
}

/** One side has been through a file, which drops keys that have no value. */
function stored(value: unknown): unknown {
  return typeof value === "object" ? JSON.parse(JSON.stringify(value)) : value;
}

function shown(value: unknown): string | undefined {
  return value === undefined ? undefined : asText(value);
}
