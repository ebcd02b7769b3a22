import { isUtf8 } from "node:buffer";
import { readRequest } from "../../answers/replies/captured.js";
import { readReply } from "../../answers/replies/reply.js";
import { parseExactJson } from "../../exact-json.js";
import { digest } from "../../files/fingerprint.js";
import type { CapturedCall } from "../../record/trial.js";
import { isFields, stringifyExact } from "../../values.js";
import type { Arrival } from "./server.js";

/** A call before it has a reply. */
export type ModelRequest = Pick<CapturedCall, "via" | "method" | "path" | "request" | "key">;

/** Headers that change what a model answers, or which model does. They count in a match, and are not stored. */
const TELLING_HEADERS =
  /^(anthropic-(beta|version)|openai-beta|x-portkey-(config|provider)|helicone-(model-override|target-url))$/;
const KEY_IN_QUERY = /([?&](?:api[-_]?)?key=)[^&]*/gi;
/** With no system prompt, it is how the first message starts that tells one template from another. */
const PROMPT_START = 60;
const IGNORED = "[ignored]";

export function readCall({ via, method, path, headers, body }: Arrival, ignore: RegExp[]): ModelRequest {
  const text = isUtf8(body) ? body.toString() : undefined;
  const boundary = /boundary="?([^";]+)/.exec(headers["content-type"] ?? "")?.[1];
  // An upload has a random boundary between its parts, and is too large to store.
  const request =
    text === undefined || boundary
      ? `${body.length} bytes, ${digest(body.toString("latin1").replaceAll(boundary ?? "", ""))}`
      : (parseExactJson(text) ?? text);
  const telling = Object.entries(headers).filter(([name]) => TELLING_HEADERS.test(name));
  const bare = path.replace(KEY_IN_QUERY, "$1");
  const key = keyOf({ method, path: bare, request, headers: Object.fromEntries(telling) }, ignore);
  return { via, method, path: bare, request, key };
}

/** Which step of its program a call is: the instructions that it was made with, and the tools that it led to. */
export function stepOf({ path, request, reply }: CapturedCall, ignore: RegExp[]): string {
  const [first] = readRequest(request) ?? [];
  const instructions = first?.role === "system" ? first.content : first?.content.slice(0, PROMPT_START);
  const tools = new Set(readReply(reply)?.tool_calls.map(({ name }) => name));
  return keyOf([path, instructions, [...tools].sort()], ignore).slice(0, 8);
}

export function keyOf(request: unknown, ignore: RegExp[]): string {
  return digest(stringifyExact(comparable(request, ignore)) ?? "");
}

/**
 * A value with its keys sorted and its ignored text taken out. A schema's properties keep their order, since a
 * model fills them in that order. Patterns see one text at a time, so that `\S+` cannot run on into the next.
 */
export function comparable(value: unknown, ignore: RegExp[], key = ""): unknown {
  if (Array.isArray(value)) return value.map((item) => comparable(item, ignore));
  if (isFields(value)) {
    const names = key === "properties" ? Object.keys(value) : Object.keys(value).sort();
    return Object.fromEntries(names.map((name) => [name, comparable(value[name], ignore, name)]));
  }
  if (ignore.length === 0) return value;
  const field = `${key}: ${String(value)}`;
  if (key && ignore.some((pattern) => field.match(pattern)?.[0] === field)) return IGNORED;
  return typeof value === "string"
    ? ignore.reduce((text, pattern) => text.replace(pattern, IGNORED), value)
    : value;
}
