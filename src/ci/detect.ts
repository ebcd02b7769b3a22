import type { Host } from "../host.js";
import type { Build, JobOptions, ReadBuild } from "./build.js";

/** By the variable that each sets. Jenkins is last: its variables leak into the jobs that it triggers. */
const SYSTEMS: Record<string, () => Promise<{ readBuild: ReadBuild }>> = {
  GITLAB_CI: () => import("./gitlab/gitlab.js"),
  BUILDKITE: () => import("./buildkite/buildkite.js"),
  JENKINS_URL: () => import("./jenkins.js"),
  JENKINS_HOME: () => import("./jenkins.js"),
};

/** The job that this process is part of, or `undefined` on a system that noflip does not know. */
export async function detectBuild(host: Host, options: JobOptions): Promise<Build | undefined> {
  const [, load] = Object.entries(SYSTEMS).find(([name]) => host.env[name]) ?? [];
  return load && (await load()).readBuild(host, options);
}
