import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { InputError, messageOf } from "../errors.js";
import { isFile } from "../files/read.js";
import { DEFAULT_BASELINE, DEFAULT_RUN, readRun } from "../files/run-file.js";
import { writeAtomically } from "../files/write.js";
import type { Comparison, Note } from "../gate/comparison.js";
import { decide } from "../gate/decide.js";
import { join } from "../gate/join.js";
import type { Host } from "../host.js";
import type { CaseRun, Run } from "../record/run.js";
import { inert } from "../report/inert.js";
import { type Define, examples, readBaseline } from "./options.js";

interface Flags {
  baseline?: string;
  out: string;
  open: boolean;
}

export const define: Define = (command, host) => {
  command
    .description("open a run beside its baseline, as one HTML file")
    .argument("[run]", `a stored run or baseline (default: ${DEFAULT_RUN}, or else ${DEFAULT_BASELINE})`)
    .option("--baseline <FILE>", `what to compare it with (default: ${DEFAULT_BASELINE}, if it is there)`)
    .option("--out <FILE>", "where the page is written", ".noflip/report.html")
    .option("--no-open", "only print the page's path")
    .addHelpText(
      "after",
      examples(
        "noflip report",
        `noflip report ${DEFAULT_BASELINE}`,
        "noflip report run.json --baseline main.json --out report.html --no-open",
      ),
    )
    .action(async (named: string | undefined, flags: Flags) => {
      const file = named ?? defaultFile(host);
      const page = resolve(host.cwd, flags.out);
      const stored = [file, flags.baseline, DEFAULT_RUN, DEFAULT_BASELINE];
      if (stored.some((each) => each && resolve(host.cwd, each) === page))
        throw new InputError(`--out would replace the stored run ${flags.out}`, "Name another file.");
      const comparison = await compareStored(file, flags.baseline, host);
      writeAtomically(host.cwd, flags.out, await (await import("../report/html.js")).renderHtml(comparison));
      host.stdout.write(`${inert(page)}\n`);
      if (flags.open && host.stdout.isTTY && !host.env.CI) await openInBrowser(page, host);
    });
};

function defaultFile({ cwd }: Host): string {
  const file = [DEFAULT_RUN, DEFAULT_BASELINE].find((each) => isFile(resolve(cwd, each)));
  if (file) return file;
  throw new InputError("there is no stored run to open", "Make one with `noflip run`, or name its file.");
}

async function compareStored(file: string, named: string | undefined, host: Host): Promise<Comparison> {
  const stored = await readRun(host.cwd, file);
  // A lone shard is a run with gaps, and carries its own part of the baseline.
  const { run, baseline: part } = stored.shard ? join([stored]) : { run: stored };
  const unaided = named === undefined && (part || run.kind === "baseline");
  const base = unaided ? part : await readBaseline(host, named, DEFAULT_BASELINE);
  if (base?.filter) {
    throw new InputError("a filtered run is never a baseline", "Record one with `noflip baseline`.", {
      file: named ?? DEFAULT_BASELINE,
    });
  }
  const alone = run.kind === "baseline" && (!base || base.id === run.id);
  // Regraded answers say nothing about any baseline but the one that they came from.
  if (run.baseline_id !== base?.id) {
    for (const record of run.suites.flatMap(({ cases }) => cases)) record.regraded = undefined;
  }
  const comparison = decide(alone ? previousOf(run) : base, run);
  const caveat = caveatOf(run, alone ? undefined : base, named ?? DEFAULT_BASELINE);
  if (!caveat) return comparison;
  host.stderr.write(inert(`${caveat.message} ${caveat.remedy}\n`));
  return { ...comparison, notes: [caveat, ...comparison.notes] };
}

/** A verdict holds for one pair of runs, so a reader must know when the page shows another pair. */
function caveatOf(run: Run, base: Run | undefined, file: string): Note | undefined {
  if (run.baseline_id === base?.id) return undefined;
  if (!base && run.kind === "baseline") {
    return {
      message: "This baseline is shown alone, so a case whose history it started afresh counts as new.",
      remedy: "Name the previous baseline with `--baseline` to see all that changed.",
    };
  }
  const doubt = "so the verdict here may differ from the one that it got.";
  if (run.baseline_id === undefined) {
    return {
      message: `This run was gated with no baseline and is now compared with ${file}, ${doubt}`,
      remedy: "Gate it against this one with `noflip run`.",
    };
  }
  const found = base
    ? `${file} is not the baseline that this run was gated against`
    : "This run's baseline is not at hand";
  return {
    message: `${found}, ${doubt}`,
    remedy: `Name its own, whose id is ${run.baseline_id}, with \`--baseline\`.`,
  };
}

/**
 * What a baseline remembers of the one before it: the histories that it carried on, and the breaks. Without
 * this, a baseline with a broken case would open as a pass.
 */
function previousOf(baseline: Run): Run | undefined {
  const earlier = (record: CaseRun): CaseRun[] => {
    if (!record.past) return [];
    const last = record.past.trials.slice(-1);
    return [{ ...record, trials: last.map((trial) => ({ ...trial, role: "first", in_history: undefined })) }];
  };
  const suites = baseline.suites
    .map((suite) => ({ ...suite, cases: suite.cases.flatMap(earlier) }))
    .filter(({ cases }) => cases.length > 0);
  return suites.length > 0 ? { ...baseline, shard: undefined, gaps: undefined, suites } : undefined;
}

async function openInBrowser(page: string, host: Host): Promise<void> {
  try {
    await (await import("open")).default(pathToFileURL(page).href);
  } catch (error) {
    host.stderr.write(inert(`No browser could be started (${messageOf(error)}). Open the file yourself.\n`));
  }
}
