import type { Verdict } from "../gate/comparison.js";
import type { Host } from "../host.js";
import type { Run } from "../record/run.js";
import type { Lineage } from "./lineage.js";

/** What `noflip ci` leaves for the pipeline to keep. */
export const FILES = {
  folder: ".noflip/ci",
  baseline: ".noflip/ci/baseline.json",
  run: ".noflip/ci/run.json",
  junit: ".noflip/ci/junit.xml",
  markdown: ".noflip/ci/report.md",
  html: ".noflip/ci/report.html",
  shards: ".noflip/shards",
};

/** One job of a CI system, as its environment describes it. */
export interface Build {
  /** The commit, for where git cannot tell. */
  commit?: string;
  /** The commit that was pushed, where the checkout is a merge of it that exists nowhere else. */
  pushedCommit?: string;
  /** The branch that is built. A tag has none. */
  branch?: string;
  defaultBranch?: string;
  pullRequest?: PullRequest;
  scheduled?: boolean;
  /** The job's place among its parallel copies, as I/N. */
  shard?: string;
  /** The job's own page. */
  url?: string;
  /** The address of a file that the pipeline keeps, by its path in the repository. */
  artifactUrl?(path: string): string | undefined;
  /** Absent where the system has nowhere to keep baselines. */
  findBaseline?(search: Search): Promise<Run | undefined>;
  /** Absent where the pipeline keeps `FILES.baseline` itself. */
  keepBaseline?(baseline: Run, lineage: Lineage): Promise<void>;
  publish?(markdown: string, verdict: Verdict): Promise<void>;
}

export interface PullRequest {
  target: string;
  /** A commit of the target branch that the checkout contains, where the system names one. */
  base?: string;
  fork?: boolean;
}

export interface Search {
  kind: Run["kind"];
  /** The branches whose builds may supply it, the likeliest first. */
  branches: string[];
  lineage: Lineage;
  /** Adds a line of Markdown to the log and the report. */
  notice(text: string): void;
}

export interface JobOptions {
  /** The job whose artifacts hold the baseline, where it is not this one. */
  job?: string;
}

export type ReadBuild = (host: Host, options: JobOptions) => Build | Promise<Build>;

/** The CI system could not be asked, or would not answer. */
export class ServiceError extends Error {
  constructor(
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }

  get refused(): boolean {
    return this.status === 401 || this.status === 403;
  }
}
