import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Env } from "../host.js";
import type { Site } from "../suite/site.js";
import { remember } from "../values.js";
import { TargetFailure, TransientError } from "./faults.js";
import type { LineProcess } from "./line-process.js";
import type { HostReply, Load, Thrown } from "./module-host.js";
import { perRuntime } from "./per-runtime.js";
import { type PoolOptions, ProcessPool } from "./process-pool.js";
import type { Program } from "./processes.js";

const LOAD_MS = 60_000;
/** What a service that the module calls may answer through no fault of the module's. 529 is Anthropic's "overloaded". */
const NOT_ITS_FAULT: unknown[] = [401, 429, 502, 503, 504, 529, "ECONNREFUSED"];

export interface UserModule {
  /** Throws a TargetFailure when the export throws, exits or takes too long. Values travel as JSON. */
  call(argument: unknown, options: PoolOptions): Promise<{ value: unknown; latencyMs: number }>;
}

const poolsOf = perRuntime(() => new Map<string, ProcessPool>());

/**
 * An export of a user's JS or TS file, as `./app.ts` or `./app.ts#name`. It runs in child processes, so that
 * what it prints, or a `process.exit(0)`, cannot touch the verdict. Nothing starts before the first call.
 */
export function prepareModule(reference: string, site: Site, env?: () => Env): UserModule {
  const [, file = "", name] = /^(.*?)(?:#([\w$]+))?$/s.exec(reference) ?? [];
  if (!/\.([cm]?[jt]s|[jt]sx)$/i.test(file)) {
    throw site.place.error(
      `${file} is not a JavaScript or TypeScript file`,
      "Write ./file.ts, or ./file.ts#name for a named export. For another language, use `command`.",
    );
  }
  site.pin(site.read(file));
  const { runtime } = site;
  const load = { path: resolve(runtime.cwd, site.locate(file)), name };
  const pool = env
    ? poolFor(load, site, env)
    : remember(poolsOf(runtime), JSON.stringify([load, site.folder]), () =>
        poolFor(load, site, () => runtime.programEnv),
      );
  return {
    call: (argument, options) =>
      pool.call(options, async (host, signal) => {
        const started = performance.now();
        const { value } = await ask(host, argument, signal);
        return { value, latencyMs: Math.round(performance.now() - started) };
      }),
  };
}

function poolFor(load: Load, site: Site, env: () => Env): ProcessPool {
  // Built piecemeal, or the bundler would take the host for an asset of its own.
  const host = fileURLToPath(import.meta.url.replace(/[^/]*$/, "module-host.js"));
  let loaded = false;
  /** A module that has never loaded will not for the next case either, and a thousand tries take minutes. */
  let broken: unknown;
  const program = (): Program => {
    if (broken) throw broken;
    return { argv: [process.execPath, host], cwd: site.folder, env: env(), channel: true };
  };
  return new ProcessPool(site.runtime, program, async (fresh, signal) => {
    const timer = setTimeout(() => fresh.fail(new TargetFailure(`did not load in ${LOAD_MS} ms`)), LOAD_MS);
    try {
      const { functions } = await ask(fresh, load, signal);
      if (functions) throw missingExport(load, functions, site);
      loaded = true;
    } catch (fault) {
      if (!loaded && !signal.aborted && !(fault instanceof TransientError)) broken = fault;
      throw fault;
    } finally {
      clearTimeout(timer);
    }
  });
}

async function ask(host: LineProcess, request: unknown, signal: AbortSignal): Promise<HostReply> {
  const reply = JSON.parse(await host.exchange(JSON.stringify(request), signal)) as HostReply;
  if (reply.thrown) throw faultOf(reply.thrown);
  return reply;
}

function faultOf({ text, status, code }: Thrown): Error {
  return NOT_ITS_FAULT.includes(status) || NOT_ITS_FAULT.includes(code)
    ? new TransientError(`a service that the module calls failed: ${text}`, { tries: 4 })
    : new TargetFailure(`threw ${text}`);
}

function missingExport({ name }: Load, functions: string[], site: Site): Error {
  return site.place.error(
    name ? `the module exports no function named ${name}` : "the module has no default export to call",
    functions.length > 0
      ? `Name one of its functions after the path, as in #${functions[0]}. It has: ${functions.join(", ")}.`
      : "Export a function from it.",
  );
}
