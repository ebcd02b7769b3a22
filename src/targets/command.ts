import { runProcess } from "../runtime/processes.js";
import type { Site } from "../suite/site.js";
import { type CommonTargetConfig, requestOf, type Target } from "./target.js";

/** A process for each trial: the case as JSON on stdin, the answer on stdout. */
export interface CommandConfig extends CommonTargetConfig {
  /**
   * The program and its arguments. It starts in the suite's folder, with no shell.
   * @minItems 1
   */
  command: string[];
}

export function prepare({ command, timeout_ms = 60_000 }: CommandConfig, site: Site): Target {
  const { calls, env } = site.runtime;
  site.pinArguments(command);
  return {
    record: { settings: { command } },
    answer: (subject, trial) =>
      calls.make({
        service: { key: "programs", start: 8, most: 8 },
        owner: "target",
        timeoutMs: timeout_ms,
        async attempt(signal) {
          const started = performance.now();
          const stdin = `${JSON.stringify(requestOf(subject, trial))}\n`;
          const stdout = await runProcess({ argv: command, cwd: site.folder, env }, stdin, signal);
          return {
            output: stdout.replace(/\r?\n$/, ""),
            usage: { latency_ms: Math.round(performance.now() - started) },
          };
        },
      }),
  };
}
