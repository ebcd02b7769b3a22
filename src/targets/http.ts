import type { Answer } from "../record/answer.js";
import { TransientError } from "../runtime/faults.js";
import type { Child } from "../runtime/processes.js";
import type { Runtime } from "../runtime/runtime.js";
import { compileSettings } from "../suite/settings.js";
import type { Site } from "../suite/site.js";
import { compileTemplate } from "../suite/template.js";
import { once, remember } from "../values.js";
import { publicUrl, renderFor } from "./case-template.js";
import { buildRequest, exchange, parseUrl } from "./http-exchange.js";
import { checkArgv, compileEnv, type ProgramConfig, TIMEOUT_MS } from "./program.js";
import { compileReply, type ResponseMap } from "./response.js";
import { freePort, type Launch, UserService } from "./service.js";
import { requestOf, type Target, type TargetCase } from "./target.js";

/** A request to your service for each trial. */
export interface HttpConfig extends ProgramConfig {
  /** The request, or just its URL. */
  http: string | HttpSettings;
  /** Default: the whole body is the output. */
  response?: ResponseMap;
}

export interface HttpSettings {
  /** May use the case's fields, `{{ env.NAME }}` and, with `start`, `{{ port }}`. */
  url: string;
  /** Default: `POST`. */
  method?: "POST" | "PUT" | "PATCH" | "GET";
  /** Values may use `{{ env.NAME }}`. */
  headers?: Record<string, string>;
  /** A template. Default: the case as JSON. */
  body?: unknown;
  /**
   * Starts the service, in the suite's folder, and is stopped with the run. It gets a free port as `{{ port }}` and `PORT`.
   * @minItems 1
   */
  start?: string[];
  /** A path that answers 2xx once the service is ready. Default: it is ready once it listens. */
  ready?: string;
  /**
   * The longest wait for that. Default: 60000.
   * @minimum 1
   * @maximum 86400000
   */
  ready_timeout_ms?: number;
}

/** A development server may well answer one request at a time, and queueing there would look like time-outs. */
const CONCURRENCY = 4;
const CASE_NAMES = ["id", "input", "vars", "context", "trial"];

/** The service crashed while several calls were in flight, so none of them can be blamed yet. */
class Crowded extends Error {}

export async function prepare(
  config: HttpConfig,
  outer: Site,
  cases: readonly TargetCase[],
): Promise<Target> {
  const { response, concurrency = CONCURRENCY, timeout_ms = TIMEOUT_MS } = config;
  const http = typeof config.http === "string" ? { url: config.http } : config.http;
  const { url, method = "POST", headers, body, start } = http;
  const site = outer.at(outer.place.at("http"));
  const { calls, secrets } = site.runtime;
  const names = start ? [...CASE_NAMES, "port"] : CASE_NAMES;
  await checkSettings(http, names, site, cases);
  const render = await compileSettings({ url, headers, body }, site, names);
  const read = await compileReply(response, outer);
  const own = start && (await prepareService({ ...http, start }, config, outer));

  const ask = async (subject: TargetCase, trial: number, alone: boolean): Promise<Answer> => {
    const question = requestOf(subject, trial);
    const filled = render({ ...question, port: await own?.port() });
    const request = buildRequest(
      { ...filled, method, body: body === undefined ? question : filled.body },
      secrets,
    );
    const most = alone ? 1 : concurrency;
    let child: Child | undefined;
    return calls.make({
      service: { key: `${request.url.origin}, ${most} at once`, start: most, most },
      owner: "target",
      timeoutMs: timeout_ms,
      async attempt(signal) {
        if (own?.service.fragile && !alone) throw new Crowded();
        child = await own?.running(request.url);
        const started = performance.now();
        try {
          return read(await exchange(request, secrets, signal), performance.now() - started);
        } catch (fault) {
          const crash = child && fault instanceof TransientError && (await own?.service.crashOf(child));
          if (!crash || !own) throw fault;
          own.service.fragile = true;
          throw alone ? crash : new Crowded();
        }
      },
    });
  };
  return {
    record: {
      settings: {
        url: publicUrl(url),
        method,
        headers: headers && Object.keys(headers),
        body,
        start,
        response,
        env: config.env,
      },
    },
    answer: (subject, trial) =>
      ask(subject, trial, false).catch((fault: unknown) => {
        if (fault instanceof Crowded) return ask(subject, trial, true);
        throw fault;
      }),
  };
}

/** Finds what can be found before any call. Only a missing variable has to wait for one. */
async function checkSettings(
  http: HttpSettings,
  names: string[],
  site: Site,
  cases: readonly TargetCase[],
): Promise<void> {
  const { url, headers, body } = http;
  if (!/^(https?:\/\/\S|\{\{)/i.test(url))
    throw site.place.at("url").error("the url does not start with http:// or https://", "Write it in full.");
  if (http.method === "GET" && body !== undefined)
    throw site.place.at("body").error("a GET request has no body", "Put the input in the url, or use POST.");
  if (!http.start && (http.ready ?? http.ready_timeout_ms) !== undefined)
    throw site.place
      .at("ready")
      .error("ready waits for a service that noflip starts", "Add start, or remove this.");
  const template = await compileTemplate({ url, headers, body }, site.place, ["env", ...names]);
  const env = new Proxy({}, { get: () => "", getOwnPropertyDescriptor: () => ({ configurable: true }) });
  for (const subject of cases) renderFor(template, subject.id, { ...requestOf(subject, 0), env, port: 0 });
}

/** Suites that start the same service in the same folder share it. */
const services = new WeakMap<Runtime, Map<string, { service: UserService; port: () => Promise<number> }>>();

async function prepareService(
  { url, start, ready, ready_timeout_ms = TIMEOUT_MS }: HttpSettings & { start: string[] },
  config: HttpConfig,
  site: Site,
): Promise<{ service: UserService; port(): Promise<number>; running(address: URL): Promise<Child> }> {
  const { runtime, folder, place } = site;
  checkArgv(start, site, "http", "start");
  const env = await compileEnv(config, site);
  const template = await compileTemplate({ start, ready }, place.at("http"), ["port"]);
  const known = services.get(runtime) ?? new Map();
  services.set(runtime, known);
  const fixed = /^https?:\/\/[^/{]+(?=\/|$)/i.exec(url)?.[0];
  const key = JSON.stringify([fixed, folder, start, config.env]);
  if (fixed && [...known.keys()].some((other) => other !== key && JSON.parse(other)[0] === fixed)) {
    throw place
      .at("http", "url")
      .error(
        `another suite starts a service of its own at ${publicUrl(fixed)}`,
        "Give each a free port with {{ port }}.",
      );
  }
  const { service, port } = remember(known, key, () => ({
    service: new UserService(runtime),
    port: once(freePort),
  }));
  const launch = (address: URL): Launch => {
    const filled = template.render({ port: address.port });
    return {
      program: { argv: filled.start, cwd: folder, env: { ...env(), PORT: address.port } },
      url: address,
      ready: filled.ready === undefined ? undefined : parseUrl(filled.ready, address),
      timeoutMs: ready_timeout_ms,
    };
  };
  return { service, port, running: (address) => service.running(() => launch(address)) };
}
