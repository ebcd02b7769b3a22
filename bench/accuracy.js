// Measures graders against public data, through the CLI. docs/grader-accuracy.md says where the data comes from.
//   NOFLIP_DATA=folder node bench/accuracy.js [json_schema] [readability] [similarity] [tool_calls]
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "csv-parse/sync";

const CLI = resolve(import.meta.dirname, "..", process.env.NOFLIP_DIST ?? "dist", "cli.js");
const read = (...path) => readFileSync(join(process.env.NOFLIP_DATA, ...path), "utf8").trim();
const share = (right, all) => `${right} of ${all} (${((100 * right) / all).toFixed(1)}%)`;

/** Gives `grades`, one for each row of `{ case, line }`, or else the row that was `refused` and `why`. */
function grade(rows, graders = {}) {
  const cwd = mkdtempSync(join(tmpdir(), "noflip-"));
  try {
    const lines = (key) => rows.map((row, id) => JSON.stringify({ id: String(id), ...row[key] })).join("\n");
    const suite = { target: { recorded: "outputs.jsonl" }, graders, cases: "cases.jsonl" };
    writeFileSync(join(cwd, "suite.yaml"), JSON.stringify(suite));
    writeFileSync(join(cwd, "cases.jsonl"), lines("case"));
    writeFileSync(join(cwd, "outputs.jsonl"), lines("line"));
    const options = { cwd, encoding: "utf8", maxBuffer: 2 ** 30 };
    const { status, stdout, stderr } = spawnSync(
      process.execPath,
      [CLI, "run", "suite.yaml", "--json"],
      options,
    );
    const [, line, why] = (status === 2 && /cases\.jsonl:(\d+): (.*)/.exec(stderr)) || [];
    if (line) return { refused: rows[line - 1], why };
    const cases = JSON.parse(stdout).suites?.[0].cases;
    if (!cases) throw new Error(stderr);
    return { grades: cases.sort((a, b) => a.id - b.id).map(({ graders }) => graders[0]) };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

export const DRAFTS = {
  draft7: "http://json-schema.org/draft-07/schema#",
  "draft2019-09": "https://json-schema.org/draft/2019-09/schema",
  "draft2020-12": "https://json-schema.org/draft/2020-12/schema",
};

/** Each miss is `refused`, a false `pass` or `fail`, or an `error`. Tests that need a remote schema are left out. */
export function jsonSchema(draft) {
  const folder = join("json-schema-test-suite/tests", draft);
  const files = readdirSync(join(process.env.NOFLIP_DATA, folder));
  let rows = files
    .filter((file) => file.endsWith(".json") && !["refRemote.json", "vocabulary.json"].includes(file))
    .flatMap((file) =>
      JSON.parse(read(folder, file)).flatMap(({ description, schema, tests }) =>
        tests.map(({ data, valid }) => {
          const declared = typeof schema === "object" ? { $schema: DRAFTS[draft], ...schema } : schema;
          return {
            group: `${file}: ${description}`,
            valid,
            case: { extra_graders: { check: { type: "json_schema", schema: declared } } },
            line: { output: JSON.stringify(data) },
          };
        }),
      ),
    );
  const misses = [];
  for (;;) {
    const { grades, refused, why } = grade(rows);
    if (grades) {
      const total = rows.length + misses.length;
      for (const [at, { group, valid }] of rows.entries())
        if (grades[at].status !== (valid ? "pass" : "fail")) misses.push({ group, kind: grades[at].status });
      return { total, misses };
    }
    const gone = rows.filter(({ group }) => group === refused.group);
    if (!why.includes("never fetched")) misses.push(...gone.map(({ group }) => ({ group, kind: "refused" })));
    rows = rows.filter((row) => !gone.includes(row));
  }
}

/** The grade of a text of one word gives away its syllables. `step` takes every nth word. */
export function syllables(step = 1) {
  const words = read("cmudict/syllables.tsv")
    .split("\n")
    .filter((_, at) => at % step === 0)
    .map((line) => line.split("\t"));
  const rows = words.map(([output]) => ({ line: { output } }));
  const { grades } = grade(rows, { check: { type: "readability", max_grade: 1000 } });
  const counted = (at) => String(Math.round((grades[at].score + 15.59 - 0.39) / 11.8));
  return {
    total: words.length,
    right: words.filter(([, counts], at) => counts.split(",").includes(counted(at))).length,
  };
}

export function similarity(step = 1) {
  const pairs = parse(read("stsb/stsb-en-test.csv")).filter((_, at) => at % step === 0);
  const rows = pairs.map(([reference, output]) => ({ case: { expected: { reference } }, line: { output } }));
  const started = performance.now();
  const { grades } = grade(rows, { check: { type: "similarity", reference: "{{ expected.reference }}" } });
  const seconds = (performance.now() - started) / 1000;
  const [ours, people] = [grades.map(({ score }) => score), pairs.map(([, , score]) => Number(score))];
  return { total: pairs.length, spearman: correlation(ranks(ours), ranks(people)), seconds };
}

/** Ties share their mean rank, and the ranks are centred on 0. */
function ranks(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return values.map((value) => (sorted.indexOf(value) + sorted.lastIndexOf(value) - values.length + 1) / 2);
}

function correlation(a, b) {
  const dot = (left, right) => left.reduce((total, value, at) => total + value * right[at], 0);
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
}

export function toolCalls() {
  const updates = ["flights", "baggages", "passengers"].map((what) => `update_reservation_${what}`);
  const only = ["book_reservation", "cancel_reservation", "send_certificate", ...updates];
  const traces = read("tau-bench-airline/traces.jsonl").split("\n").map(JSON.parse);
  const rows = traces.map(({ expected_actions, messages }) => {
    const calls = expected_actions.map(({ name, kwargs }) => ({ name, args: kwargs }));
    return {
      case: { expected: { calls: calls.filter(({ name }) => only.includes(name)) } },
      line: { messages },
    };
  });
  const check = { type: "tool_calls", must_call: "{{ expected.calls }}", only, ignore_results: "^Error" };
  const { grades } = grade(rows, { check });
  return {
    total: traces.length,
    right: traces.filter(({ pass }, at) => pass === (grades[at].status === "pass")).length,
  };
}

const REPORTS = {
  json_schema() {
    for (const draft of Object.keys(DRAFTS)) {
      const { total, misses } = jsonSchema(draft);
      console.log(`json_schema, ${draft}: ${share(total - misses.length, total)}`);
      const names = misses.map(({ group, kind }) => `${kind}: ${group}`);
      for (const name of new Set(names))
        console.log(`  ${names.filter((each) => each === name).length} ${name}`);
    }
  },
  readability() {
    const { right, total } = syllables();
    console.log(`readability, syllables: ${share(right, total)}`);
  },
  similarity() {
    const { total, spearman, seconds } = similarity();
    console.log(`similarity: Spearman ${spearman.toFixed(4)} on ${total} pairs, in ${seconds.toFixed(1)} s`);
  },
  tool_calls() {
    const { right, total } = toolCalls();
    console.log(`tool_calls: ${share(right, total)}`);
  },
};

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(REPORTS);
  if (!process.env.NOFLIP_DATA || names.some((name) => !Object.hasOwn(REPORTS, name))) {
    console.error(`Usage: NOFLIP_DATA=folder node bench/accuracy.js [${Object.keys(REPORTS).join("] [")}]`);
    process.exit(2);
  }
  for (const name of names) REPORTS[name]();
}
