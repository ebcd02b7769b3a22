import {
  request as httpRequest,
  type IncomingHttpHeaders,
  type IncomingMessage,
  validateHeaderName,
  validateHeaderValue,
} from "node:http";
import { request as httpsRequest } from "node:https";
import { unescape as unescapeUrl } from "node:querystring";
import { busyError, connectionError } from "../providers/http-faults.js";
import { TargetFailure, TrialError } from "../runtime/faults.js";
import { floodFailure, MAX_REPLY_BYTES } from "../runtime/processes.js";
import type { Secrets } from "../runtime/secrets.js";
import { asText, clip } from "../text.js";
import { isFields, mapValues } from "../values.js";

const BUSY = [429, 502, 503, 504];
const MOST_REDIRECTS = 3;

export interface HttpRequest {
  url: URL;
  method: string;
  headers?: Record<string, string>;
  body?: string;
}

interface HttpReply {
  status: number;
  headers: IncomingHttpHeaders;
  text: string;
}

export function parseUrl(text: unknown, base?: URL): URL {
  const url = URL.canParse(asText(text), base) ? new URL(asText(text), base) : undefined;
  if (url?.protocol === "http:" || url?.protocol === "https:") return url;
  throw new TrialError("the target's address is not an http(s) URL");
}

/** Text is sent as it is, and anything else as JSON, or as a form where the content type says so. */
export function buildRequest(
  given: { url: string; method: string; headers?: Record<string, unknown>; body: unknown },
  secrets: Secrets,
): HttpRequest {
  const { method, body } = given;
  const url = parseUrl(given.url);
  const headers: Record<string, string> = {
    accept: "*/*",
    "accept-encoding": "identity",
    "user-agent": "noflip",
  };
  for (const [name, value] of Object.entries(given.headers ?? {})) {
    try {
      validateHeaderName(name);
      validateHeaderValue(name, (headers[name.toLowerCase()] = asText(value).trim()));
    } catch {
      throw new TrialError(`the header ${name} holds a character that HTTP does not allow`);
    }
  }
  if (url.username || url.password) {
    const [user = "", password] = [url.username, url.password].map((part) => unescapeUrl(part));
    const basic = Buffer.from(`${user}:${password}`).toString("base64");
    for (const secret of [password || user, basic]) secrets.add(secret);
    headers.authorization = `Basic ${basic}`;
    url.username = url.password = "";
  }
  if (method === "GET") return { url, method, headers };
  const type = (headers["content-type"] ??=
    typeof body === "string" ? "text/plain; charset=utf-8" : "application/json");
  if (type.includes("x-www-form-urlencoded") && isFields(body))
    return { url, method, headers, body: new URLSearchParams(mapValues(body, asText)).toString() };
  return { url, method, headers, body: asText(body) };
}

/** The body of a 2xx reply. Any other outcome is thrown as the target's failure, or as an error. */
export async function exchange(request: HttpRequest, secrets: Secrets, signal: AbortSignal): Promise<string> {
  const { host } = request.url;
  const { status, headers, text } = await follow(request, signal).catch((error: unknown) => {
    throw error instanceof TargetFailure ? error : connectionError(host, error);
  });
  if (status >= 200 && status < 300) return text;
  const detail = clip(secrets.redact(headers.location ?? text).trim(), 500);
  const answered = `answered HTTP ${status}${detail && `: ${detail}`}`;
  if (BUSY.includes(status))
    throw busyError(`${host} ${answered}`, status, new Headers(mapValues(headers, String)));
  throw status === 401 ? new TrialError(`${host} ${answered}`) : new TargetFailure(answered);
}

/** Follows only redirects that keep both the request and the origin, so that no key goes anywhere else. */
async function follow(request: HttpRequest, signal: AbortSignal): Promise<HttpReply> {
  for (let { url } = request, hops = 0; ; hops++) {
    const reply = await send({ ...request, url }, signal);
    if (![307, 308].includes(reply.status) || hops === MOST_REDIRECTS) return reply;
    url = new URL(reply.headers.location ?? "", url);
    if (url.origin !== request.url.origin) return reply;
  }
}

/** Not `fetch`, which costs several times as much for each call, bars some ports and gives up after five minutes. */
export async function send(
  { url, method, headers, body }: HttpRequest,
  signal: AbortSignal,
): Promise<HttpReply> {
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const request = url.protocol === "https:" ? httpsRequest : httpRequest;
    request(url, { method, headers, signal }, resolve).on("error", reject).end(body);
  });
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > MAX_REPLY_BYTES) throw floodFailure();
    chunks.push(chunk);
  }
  const text = Buffer.concat(chunks)
    .toString()
    .replace(/^\uFEFF/, "");
  return { status: response.statusCode ?? 0, headers: response.headers, text };
}
