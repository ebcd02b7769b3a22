import { join, posix } from "node:path";
import * as core from "@actions/core";
import { type Location, messageOf } from "../../errors.js";
import { git } from "../../exec/git.js";
import { writeAtomically } from "../../files/write.js";
import type { Comparison } from "../../gate/comparison.js";
import { blocks, headline } from "../../report/describe.js";
import { renderHtml } from "../../report/html.js";
import { inert, shellWord } from "../../report/inert.js";
import { hasNews } from "../../report/listings.js";
import { block, code, link } from "../../report/markdown/escape.js";
import { COMMENT_BYTES, heading, type MarkdownOptions, renderMarkdown } from "../../report/markdown.js";
import { describeProblem } from "../../report/problems.js";
import { renderTerminal } from "../../report/terminal.js";
import { renderTrendSummary } from "../../report/trend-markdown.js";
import { clip } from "../../text.js";
import { sum } from "../../values.js";
import type { Result } from "../build.js";
import { short } from "../lineage.js";
import { isRefusal } from "../service.js";
import { annotate, logAnnotations } from "./annotations.js";
import { NAMES } from "./artifacts.js";
import { addressOf, type Post, postCheckRun, postComment } from "./posts.js";
import { type PullRequest, runUrl, type Step } from "./step.js";
import { hasArtifacts, upload, uploadWithBaseline } from "./upload.js";

interface Attempt {
  commit: string;
  /** The run's file. */
  out: string;
  /** An earlier attempt on the commit was red. */
  red: boolean;
}

/** Within GitHub's limit of 1 MiB, with room for the trends. */
const SUMMARY_BYTES = 1_000_000;

const reports = new WeakMap<Comparison, Promise<string>>();

/** Shows a verdict everywhere that it can. No failure to do so changes it. */
export async function publish(step: Step, { comparison, notices }: Result, attempt: Attempt): Promise<void> {
  const { verdict, head, problems } = comparison;
  setOutputs(comparison, attempt.out);
  const reportUrl = step.inputs.shard ? undefined : await uploadReports(step, comparison, attempt.out);
  const title = `${verdict}: ${headline(comparison)}`;
  await tried(step, "report", async () => {
    step.host.stdout.write(renderTerminal(comparison, step.host));
    const pull = step.job.payload.pull_request;
    const options = {
      notices: [[...labelOf(step), ...notices, describeAttempt(step, attempt.commit, attempt.red)].join(" ")],
      links: [...(reportUrl ? [{ text: "Full report", url: reportUrl }] : []), runLink(step)],
      editUrl: pull && verdict === "fail" ? await editorOf(step, pull) : undefined,
    };
    const summary = renderMarkdown(comparison, { ...options, maxBytes: SUMMARY_BYTES });
    await writeSummary(head.kind === "baseline" ? `${summary}\n${renderTrendSummary(head)}` : summary);
    const body = Buffer.byteLength(summary) > COMMENT_BYTES ? renderMarkdown(comparison, options) : summary;
    const annotations = annotate(comparison);
    await post(step, { passed: verdict === "pass", title, body, annotations, news: hasNews(comparison) });
  });
  if (verdict === "pass") return;
  const reasons = problems.map(describeProblem).map(({ message, remedy = "" }) => `${message} ${remedy}`);
  core.error(inert(clip(reasons.join("\n"), 4000)), { title: `noflip ${title}` });
}

/** A step with no verdict reports that too, or the last commit's green comment would stand. */
export async function publishFailure(
  step: Step | undefined,
  message: string,
  location?: Location,
): Promise<void> {
  core.setOutput("verdict", "undecided");
  core.error(clip(message, 4000), { title: "noflip has no verdict" });
  const why = block([{ label: "why", text: clip(message.replace(/^(error|undecided): /, ""), 4000) }]);
  const commit = step && addressOf(step)?.commit;
  const source = step
    ? [...labelOf(step), commit ? describeAttempt(step, commit) : "", link(runLink(step))]
    : [];
  const body = `${heading("undecided", "nothing was checked")}\n\n${why}\n\n${source.join(" ").trim()}\n`;
  await writeSummary(body);
  if (!step || step.host.signal.aborted) return;
  await post(step, {
    passed: false,
    title: "undecided: nothing was checked",
    body,
    annotations: location ? [{ ...location, level: "failure", title: "noflip cannot go on", message }] : [],
    news: true,
  });
}

function setOutputs({ verdict, suites, head }: Comparison, out: string): void {
  const outputs = {
    verdict,
    regressions: sum(suites.map(({ cases }) => cases.filter((each) => blocks(each, head)).length)),
    passed: sum(suites.map(({ passed }) => passed)),
    total: sum(suites.map(({ total }) => total)),
    "run-file": out,
  };
  for (const [name, value] of Object.entries(outputs)) core.setOutput(name, value);
}

/** Starts on the HTML report, so that it is made while something is uploaded. */
export function startReport(comparison: Comparison): Promise<string> {
  const report = reports.get(comparison) ?? renderHtml(comparison);
  reports.set(comparison, report);
  // Whoever waits for it reports its failure.
  report.catch(() => {});
  return report;
}

/** A pull request's run, and the HTML report. Gives the report's address. */
function uploadReports(step: Step, comparison: Comparison, out: string): Promise<string | undefined> {
  const { job, inputs, scratch } = step;
  const name = NAMES.report(inputs.key, job.attempt);
  return core.group("Uploading the reports", async () => {
    const run = NAMES.run(inputs.key, job.attempt);
    const wanted = comparison.head.kind === "run" && !inputs.commit && hasArtifacts(step);
    const uploading =
      wanted && tried(step, "run's artifact", () => uploadWithBaseline(step, run, out, comparison.base));
    let url: string | undefined;
    await tried(step, "HTML report", async () => {
      writeAtomically(scratch, name, await startReport(comparison));
      core.setOutput("report-file", join(scratch, name));
      if (!hasArtifacts(step)) return;
      url = `${runUrl(step)}/artifacts/${await upload(step, name, [join(scratch, name)], true)}`;
      core.setOutput("report-url", url);
    });
    await uploading;
    return url;
  });
}

async function post(step: Step, report: Post): Promise<void> {
  const { commit, pullRequest } = addressOf(step) ?? {};
  if (!commit) return;
  const prefix = report.annotations.length > 0 ? await prefixOf(step) : "";
  const [checked] = await Promise.all([
    tried(step, "check run", () => postCheckRun(step, commit, report, prefix)),
    pullRequest && tried(step, "comment", () => postComment(step, pullRequest, report)),
  ]);
  if (!checked) logAnnotations(report.annotations, prefix);
}

/** Gives whether it worked. On a fork, a refusal is no surprise. */
async function tried(step: Step | undefined, what: string, work: () => Promise<unknown>): Promise<boolean> {
  try {
    await work();
    return true;
  } catch (error) {
    if (step?.job.secretless && isRefusal(error))
      core.info(
        `No ${what} was posted, since this run's token is read-only. The job summary has the report.`,
      );
    else core.warning(inert(`The ${what} could not be posted: ${messageOf(error)}.`));
    return false;
  }
}

export async function writeSummary(markdown: string): Promise<void> {
  await tried(undefined, "job summary", () => core.summary.emptyBuffer().addRaw(markdown, true).write());
}

/** The working directory's path in the repository, which need not be checked out at the workspace's top. */
export async function prefixOf({ host, inputs }: Step): Promise<string> {
  return (await git(host, "rev-parse", "--show-prefix")) ?? inputs.directory;
}

/** GitHub's editor, on the pull request's own branch. */
export async function editorOf(step: Step, { head }: PullRequest): Promise<MarkdownOptions["editUrl"]> {
  const prefix = await prefixOf(step);
  const encode = (path: string): string => path.split("/").map(encodeURIComponent).join("/");
  return (file, value) => {
    if (!head.repo) return undefined;
    const [repository, filename] = [`${step.job.server}/${head.repo.full_name}`, posix.join(prefix, file)];
    if (value === undefined) return `${repository}/edit/${encode(`${head.ref}/${filename}`)}`;
    return `${repository}/new/${encode(head.ref)}?${new URLSearchParams({ filename, value })}`;
  };
}

export function howToRecord({ baselineWorkflow }: Step, branch: string): string {
  const command = `gh workflow run ${baselineWorkflow} --ref ${shellWord(branch)}`;
  return `Record one with ${code(command)}, or with "Run workflow" on the Actions tab.`;
}

export function labelOf({ inputs }: Step): string[] {
  return inputs.label ? [`For ${code(inputs.label)}.`] : [];
}

export function runLink(step: Step): { text: string; url: string } {
  return { text: "Workflow run", url: runUrl(step) };
}

export function describeAttempt({ job }: Step, commit: string, red = false): string {
  const which = `Commit ${code(short(commit))}, attempt ${job.attempt}.`;
  return red ? `${which} **An earlier attempt on this commit was red.**` : which;
}
