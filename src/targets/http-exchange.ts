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
  headers: Headers;
  body?: string;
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
  const headers = new Headers();
  for (const [name, value] of Object.entries(given.headers ?? {})) {
    try {
      headers.set(name, asText(value));
    } catch {
      throw new TrialError(`the header ${name} holds a character that HTTP does not allow`);
    }
  }
  if (url.username || url.password) {
    const [user = "", password] = [url.username, url.password].map((part) => unescapeUrl(part));
    const basic = Buffer.from(`${user}:${password}`).toString("base64");
    for (const secret of [password || user, basic]) secrets.add(secret);
    headers.set("authorization", `Basic ${basic}`);
    url.username = url.password = "";
  }
  if (method === "GET") return { url, method, headers };
  const type = headers.get("content-type");
  if (!type)
    headers.set("content-type", typeof body === "string" ? "text/plain; charset=utf-8" : "application/json");
  if (type?.includes("x-www-form-urlencoded") && isFields(body))
    return { url, method, headers, body: new URLSearchParams(mapValues(body, asText)).toString() };
  return { url, method, headers, body: asText(body) };
}

/** The body of a 2xx reply. Any other outcome is thrown as the target's failure, or as an error. */
export async function exchange(request: HttpRequest, secrets: Secrets, signal: AbortSignal): Promise<string> {
  const { host } = request.url;
  const { response, text } = await send(request, signal).catch((error: unknown) => {
    throw error instanceof TargetFailure ? error : connectionError(host, error);
  });
  const { status, headers } = response;
  if (response.ok) return text;
  const detail = clip(secrets.redact(headers.get("location") ?? text).trim(), 500);
  const answered = `answered HTTP ${status}${detail && `: ${detail}`}`;
  if (BUSY.includes(status)) throw busyError(`${host} ${answered}`, status, headers);
  throw status === 401 ? new TrialError(`${host} ${answered}`) : new TargetFailure(answered);
}

/** Follows only redirects that keep both the request and the origin, so that no key goes anywhere else. */
async function send(
  { url, ...init }: HttpRequest,
  signal: AbortSignal,
): Promise<{ response: Response; text: string }> {
  for (let address = url, hops = 0; ; hops++) {
    const response = await fetch(address, { ...init, signal, redirect: "manual" });
    const text = await readBody(response);
    if (![307, 308].includes(response.status) || hops === MOST_REDIRECTS) return { response, text };
    address = new URL(response.headers.get("location") ?? "", address);
    if (address.origin !== url.origin) return { response, text };
  }
}

async function readBody({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    bytes += chunk.length;
    if (bytes > MAX_REPLY_BYTES) throw floodFailure();
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}
