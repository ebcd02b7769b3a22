import { setTimeout as sleep } from "node:timers/promises";
import { APIS } from "./model-apis.js";
import { listen, sendJson } from "./server.js";

export const MODEL_KEY = "sk-planted-secret-model-key-0123456789";

/**
 * OpenAI (Chat Completions, Responses, embeddings) and Anthropic (Messages) on one loopback port.
 *
 * `reply(call)` scripts each call. A call is { api, model, body, headers, system, user, text, judge, n }:
 * `user` is the last user turn, `text` all of the prompt, and `judge` whether a verdict is asked for.
 * It returns text, or an object with any of:
 *   text, toolCalls [{ name, args, id }], refusal, cutOff, model, fingerprint, usage { input, output, cached },
 *   vectors (embeddings), delayMs, headers, status with error { message, type, code }, body (sent as it is),
 *   fault: "reset" | "stall" | "cut"
 */
export async function startModels(
  reply = () => "ok",
  { maxInFlight = Infinity, latencyMs = 0, keep = true } = {},
) {
  const state = { reply, calls: [], count: 0, inFlight: 0, peak: 0, refused: 0 };
  const server = await listen(async (request, response, raw) => {
    const api = APIS.find(({ path }) => path.test(request.url.split("?")[0]));
    if (!api || request.method !== "POST")
      return sendJson(response, 404, { error: { message: "no such endpoint" } });
    const refuse = (status, error, headers) => sendJson(response, status, api.error(error), headers);
    const key = request.headers["api-key"] ?? request.headers.authorization?.replace("Bearer ", "");
    if (key !== MODEL_KEY)
      return refuse(401, { type: "authentication_error", message: `Incorrect API key provided: ${key}` });
    const body = JSON.parse(raw);
    const flaw = api.flaw(body, request.headers);
    if (flaw) return refuse(400, { type: "invalid_request_error", message: flaw });
    if (state.inFlight >= maxInFlight) {
      state.refused++;
      return refuse(
        429,
        { type: "rate_limit_error", message: "Too many requests in flight" },
        { "retry-after": "1" },
      );
    }

    const call = {
      api: api.name,
      url: request.url,
      model: body.model,
      body,
      headers: request.headers,
      n: state.count++,
      ...api.read(body),
    };
    if (keep) state.calls.push(call);
    state.peak = Math.max(state.peak, ++state.inFlight);
    const given = await state.reply(call);
    const script = typeof given === "string" ? { text: given } : given;
    const delayMs = script.delayMs ?? (script.status ? 0 : latencyMs);
    if (delayMs > 0) await sleep(delayMs);
    state.inFlight--;

    if (script.fault === "stall") return;
    if (script.fault === "reset") return void request.socket.resetAndDestroy();
    if (script.status)
      return refuse(
        script.status,
        { type: "api_error", message: "scripted error", ...script.error },
        script.headers,
      );
    const answer = script.body ?? api.write(script, call);
    if (script.fault !== "cut") return sendJson(response, 200, answer, script.headers);
    const text = JSON.stringify(answer);
    response.writeHead(200, {
      "content-type": "application/json",
      "content-length": Buffer.byteLength(text),
    });
    response.write(text.slice(0, text.length / 2), () => request.socket.destroy());
  });
  return Object.assign(state, server, {
    env: {
      OPENAI_BASE_URL: `${server.url}/v1`,
      ANTHROPIC_BASE_URL: server.url,
      OPENAI_API_KEY: MODEL_KEY,
      ANTHROPIC_API_KEY: MODEL_KEY,
    },
    targetCalls: () => state.calls.filter((call) => !call.judge),
    judgeCalls: () => state.calls.filter((call) => call.judge),
  });
}

/** A judge's well-formed reply. */
export function verdict(word, reason = `scripted ${word}`, score = word === "pass" ? 5 : 1) {
  return JSON.stringify({ reason, verdict: word, score });
}
