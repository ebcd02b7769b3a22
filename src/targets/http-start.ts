import { prepareArgv } from "../runtime/argv.js";
import { perRuntime } from "../runtime/per-runtime.js";
import type { Site } from "../suite/site.js";
import { compileTemplate } from "../suite/template.js";
import { remember } from "../values.js";
import type { HttpSettings } from "./http.js";
import { parseUrl } from "./http-exchange.js";
import { compileEnv, type ProgramConfig, TIMEOUT_MS } from "./program.js";
import { publicUrl } from "./public-url.js";
import { type Launch, UserService } from "./service.js";

const servicesOf = perRuntime(() => new Map<string, { recipe: string; service: UserService }>());

/** The service that `start` names. Suites that start the same one in the same folder share it. */
export async function prepareStart(
  { url, start, ready, ready_timeout_ms = TIMEOUT_MS }: HttpSettings & { start: string[] },
  config: ProgramConfig,
  site: Site,
): Promise<{ service: UserService; launch(address: URL): Launch }> {
  const { runtime, folder, place } = site;
  prepareArgv(start, site, "http", "start");
  const env = await compileEnv(config, site);
  const template = await compileTemplate({ start, ready }, place.at("http"), ["port"]);
  const recipe = JSON.stringify([folder, start, config.env]);
  const fixed = /^https?:\/\/[^/{]+(?=\/|$)/i.exec(url)?.[0];
  const known = remember(servicesOf(runtime), fixed ?? recipe, () => ({
    recipe,
    service: new UserService(runtime),
  }));
  if (known.recipe !== recipe) {
    throw place
      .at("http", "url")
      .error(
        `another suite starts a service of its own at ${publicUrl(fixed)}`,
        "Give each a free port with {{ port }}.",
      );
  }
  return {
    service: known.service,
    launch(address) {
      const filled = template.render({ port: address.port });
      return {
        program: { argv: filled.start, cwd: folder, env: { ...env(), PORT: address.port } },
        url: address,
        ready: filled.ready === undefined ? undefined : parseUrl(filled.ready, address),
        timeoutMs: ready_timeout_ms,
      };
    },
  };
}
