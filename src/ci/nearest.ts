import type { Run } from "../record/run.js";
import type { Search } from "./build.js";

/** An earlier build that the system's own record shows to be of a base branch, whatever its result. */
export interface PastBuild {
  id: string | number;
  commit: string;
}

export interface PastBuilds {
  /** Newest first. */
  pages(branch: string): AsyncIterable<PastBuild[]>;
  baselineOf(build: PastBuild): Promise<Run | undefined>;
}

const MOST = { pages: 10, ancestors: 100, others: 10 };

/** The baseline of the nearest ancestor that has one, or else the newest of any other commit. */
export async function nearestBaseline(builds: PastBuilds, search: Search): Promise<Run | undefined> {
  for await (const build of likeliestFirst(builds, search)) {
    const baseline = await builds.baselineOf(build);
    if (baseline) return baseline;
  }
  return undefined;
}

async function* likeliestFirst(builds: PastBuilds, { branches, lineage }: Search): AsyncGenerator<PastBuild> {
  const distances = new Map(lineage.commits.map((commit, distance) => [commit, distance]));
  const distanceOf = ({ commit }: PastBuild): number => distances.get(commit) ?? Infinity;
  const others: PastBuild[] = [];
  for (const branch of branches) {
    const left = { ...MOST };
    for await (const page of builds.pages(branch)) {
      others.push(...page.filter(({ commit }) => !distances.has(commit)));
      const ancestors = page.filter(({ commit }) => distances.has(commit));
      yield* ancestors.sort((a, b) => distanceOf(a) - distanceOf(b)).slice(0, left.ancestors);
      left.ancestors -= ancestors.length;
      if (--left.pages === 0 || left.ancestors <= 0) break;
    }
  }
  yield* others.slice(0, MOST.others);
}
