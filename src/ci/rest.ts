import ky, { HTTPError } from "ky";
import { codeOf, messageOf } from "../errors.js";
import { parseJson } from "../values.js";
import { ServiceError } from "./build.js";

const WAIT_MS = { reply: 30_000, whole: 300_000, retry: 20_000 };

export interface Request {
  method?: "get" | "post" | "put";
  query?: Record<string, string | number | boolean>;
  json?: unknown;
}

/** A CI system's REST API. Every failure but a 404 is a ServiceError. */
export class RestApi {
  constructor(
    private readonly root: string,
    private readonly credentials: Record<string, string>,
    private readonly signal: AbortSignal,
  ) {}

  /** The body, or `undefined` for a 404. */
  async text(path: string, request: Request = {}): Promise<string | undefined> {
    return (await this.send(path, request))?.body;
  }

  async json<T>(path: string, request: Request = {}): Promise<T> {
    return this.parse(path, await this.send(path, request)) as T;
  }

  /** The pages of a list. A short page need not be the last, so only the server's own word ends it. */
  async *pages<T>(path: string, query: Request["query"] = {}): AsyncGenerator<T[]> {
    for (let page = 1; ; page++) {
      const reply = await this.send(path, { query: { ...query, per_page: 100, page } });
      const items = this.parse(path, reply);
      if (!Array.isArray(items)) throw new ServiceError(`${path} did not answer with a list`);
      yield items as T[];
      if (!reply?.headers.get("x-next-page") && !reply?.headers.get("link")?.includes('rel="next"')) return;
    }
  }

  private parse(path: string, reply: { body: string } | undefined): unknown {
    if (!reply) throw new ServiceError(`${path} answered 404`, 404);
    const value = parseJson(reply.body);
    if (typeof value !== "object" || !value) throw new ServiceError(`${path} did not answer with JSON`);
    return value;
  }

  private async send(
    path: string,
    { method, query, json }: Request,
  ): Promise<{ body: string; headers: Headers } | undefined> {
    const url = `${this.root.replace(/\/$/, "")}/${path}`;
    const client = ky.create({
      timeout: WAIT_MS.reply,
      signal: AbortSignal.any([this.signal, AbortSignal.timeout(WAIT_MS.whole)]),
      retry: { limit: 3, maxRetryAfter: WAIT_MS.retry, retryOnTimeout: true },
      throwHttpErrors: (status) => status >= 400 && status !== 404,
    });
    try {
      const first = await client(url, {
        method,
        json,
        searchParams: query,
        headers: this.credentials,
        redirect: "manual",
      });
      // fetch would carry a token in a custom header on to the file host that a download is sent to.
      const location = first.status >= 300 && !json ? first.headers.get("location") : null;
      const response = location ? await client(new URL(location, url)) : first;
      if (response.status === 404) return undefined;
      if (response.ok) return { body: await response.text(), headers: response.headers };
      throw new ServiceError(`${path} answered ${response.status}`, response.status);
    } catch (error) {
      if (error instanceof ServiceError) throw error;
      if (!(error instanceof HTTPError))
        throw new ServiceError(`${path} gave no answer (${codeOf(error) ?? messageOf(error)})`);
      throw new ServiceError(`${path} answered ${error.response.status}`, error.response.status);
    }
  }
}
