import type { Shard } from "../../record/run.js";

/** The names of artifacts. Those of one workflow run carry the attempt, so that no attempt collides with another. */
export const NAMES = {
  baseline: (key: string, commit: string): string => `${key}-baseline-${commit}`,
  reviewed: (key: string, commit: string): string => `${key}-reviewed-${commit}`,
  run: (key: string, attempt: number): string => `${key}-run-attempt-${attempt}`,
  report: (key: string, attempt: number): string => `${key}-report-attempt-${attempt}.html`,
  shard: (key: string, { index, count }: Shard, attempt: number): string =>
    `${key}-shard-${index}-of-${count}-attempt-${attempt}`,
};

/** Which shard an artifact holds, such as `2-of-4`, whatever its attempt. */
export function shardNamed(key: string, name: string): string | undefined {
  return name.startsWith(key)
    ? /^-shard-(\d+-of-\d+)-attempt-\d+$/.exec(name.slice(key.length))?.[1]
    : undefined;
}
