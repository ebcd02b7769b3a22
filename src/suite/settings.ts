import { TrialError } from "../runtime/faults.js";
import type { Fields } from "../values.js";
import type { Site } from "./site.js";
import { compileTemplate, MissingName } from "./template.js";

const SECRET_HEADER = /auth|key|token|secret|cookie|signature|password/i;

/**
 * Connection settings: the only templates that see `env`. They render when a call needs them, so a missing
 * variable is that call's error, like a missing key. Whatever may be a credential in them becomes a secret.
 */
export async function compileSettings<
  T extends { url?: string; base_url?: string; headers?: Record<string, string> },
>(settings: T, site: Site, names: readonly string[] = []): Promise<(scope?: Fields) => T> {
  const template = await compileTemplate(settings, site.place, ["env", ...names]);
  const { env, secrets } = site.runtime;
  // A URL's host and path stay readable, since errors name them; its credentials and query do not.
  const { url, base_url, ...others } = settings;
  const address = url ?? base_url ?? "";
  const hidden = `${JSON.stringify(others)} ${address.replace(/^[^?@]*(\?|$)/, "")}`;
  for (const [, name = ""] of hidden.matchAll(/\benv\.(\w+)/g)) secrets.add(env[name]);
  const hideHeaders = ({ headers = {} }: T): void => {
    for (const [name, value] of Object.entries(headers)) {
      if (SECRET_HEADER.test(name) && !String(value).includes("{{"))
        secrets.add(String(value).replace(/^(Bearer|Basic|Token) +/i, ""));
    }
  };
  hideHeaders(settings);
  // A variable that CI leaves empty, as it does a secret on a fork, is as missing as one that is not set.
  const set = Object.fromEntries(Object.entries(env).filter(([, value]) => value));
  return (scope) => {
    try {
      const rendered = template.render({ ...scope, env: set });
      hideHeaders(rendered);
      return rendered;
    } catch (error) {
      throw error instanceof MissingName
        ? new TrialError(`${error.path.replace(/^env\./, "")} is not set`)
        : error;
    }
  };
}
