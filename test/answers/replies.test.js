import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { partReasoning } from "#built/answers/reasoning.js";
import { readCaptured, readRequest } from "#built/answers/replies/captured.js";
import { readReply } from "#built/answers/replies/reply.js";
import { MODEL_KEY } from "../stand-ins/models.js";
import { models } from "../support/project.js";
import { events } from "./reading.js";

const SEED = { seed: 7, numRuns: 300 };

describe("think tags", () => {
  test.each([
    "<think>Canberra? No.</think>Sydney",
    "Canberra? No.</think>\n\nSydney",
    "\n<thinking>\nCanberra? No.\n</thinking>\nSydney",
    "[THINK]Canberra? No.[/THINK]Sydney",
    "Sydney\n<think>Canberra? No.",
  ])("%j is parted", (text) => {
    expect(partReasoning(text)).toEqual({ text: "Sydney", reasoning: "Canberra? No." });
  });

  test.each([
    "Models write <think>like this</think> first.",
    "Strip all up to `</think>` from it.",
    "```\n<think>an example</think>\n```",
    '{"reason": "it ends in </think>", "verdict": "fail"}',
  ])("%j only quotes them", (text) => expect(partReasoning(text)).toEqual({ text }));

  test("JSON after the reasoning is kept whole, whatever it quotes", () => {
    const quoted = fc.array(fc.constantFrom("<think>", "</think>", "```", "\n", '"', "a"));
    fc.assert(
      fc.property(quoted, fc.constantFrom("", "<think>hm</think>\n", "hm</think>"), (pieces, before) => {
        const json = JSON.stringify({ reason: pieces.join("") }, null, 1);
        expect(partReasoning(before + json).text).toBe(json);
      }),
      SEED,
    );
  });
});

const user = { role: "user", content: "Refund me." };
const tool = { name: "refund", parameters: { type: "object" } };
const REQUESTS = {
  "/v1/chat/completions": {
    messages: [{ role: "system", content: "Be brief." }, user],
    tools: [{ type: "function", function: tool }],
  },
  "/v1/responses": { instructions: "Be brief.", input: user.content, tools: [{ type: "function", ...tool }] },
  "/v1/messages": {
    max_tokens: 9,
    system: [{ type: "text", text: "Be brief." }],
    messages: [user],
    tools: [{ name: "refund", input_schema: tool.parameters }],
  },
  "/v1beta/models/m:generateContent": {
    systemInstruction: { parts: [{ text: "Be brief." }] },
    contents: [{ parts: [{ text: user.content }] }],
  },
};

async function ask(server, path, stream) {
  const gemini = path.includes(":");
  const options = path.includes("chat") && stream && { stream_options: { include_usage: true } };
  const response = await fetch(
    server.url + (stream ? path.replace(":generateContent", ":streamGenerateContent?alt=sse") : path),
    {
      method: "POST",
      headers: { authorization: `Bearer ${MODEL_KEY}`, "anthropic-version": "2026-10-21" },
      body: JSON.stringify({ ...REQUESTS[path], ...(!gemini && { model: "m", stream }), ...options }),
    },
  );
  return response.text();
}

describe.each(Object.keys(REQUESTS))("%s", (path) => {
  const script = {
    text: "A refund, then.",
    reasoning: "They are owed it.",
    toolCalls: [1, 2].map((id) => ({ name: "refund", args: { id, why: "café" } })),
    usage: { input: 30, output: 5, cached: 10 },
    pieceLength: 3,
  };

  test("its request is read", () => {
    expect(readRequest(REQUESTS[path])).toEqual([{ role: "system", content: "Be brief." }, user]);
  });

  test.each([false, true])("its reply is read, with stream: %s", async (stream) => {
    const reply = readReply(await ask(await models(() => script), path, stream));
    expect(reply).toMatchObject({
      text: script.text,
      reasoning: script.reasoning,
      tool_calls: script.toolCalls,
      model: "m",
      tokens: { input: 30, output: 5, cacheRead: 10 },
      error: undefined,
      stop: undefined,
    });
  });

  test("a stream that breaks off anywhere is an error, or else has said everything", async () => {
    const whole = await ask(await models(() => script), path, true);
    for (let length = 0; length < whole.length; length += 7) {
      const reply = readReply(whole.slice(0, length));
      if (reply && !reply.error)
        expect(reply).toMatchObject({ text: script.text, tool_calls: script.toolCalls });
    }
    expect(readReply(whole.slice(0, whole.length / 2)).error.code).toBe("ended_early");
  });

  test("a refusal and a cut-off reply say so", async () => {
    const server = await models(({ n }) => (n === 0 ? { refusal: "No." } : { text: "It", cutOff: true }));
    expect(readReply(await ask(server, path, true)).stop).toBe("refusal");
    expect(readReply(await ask(server, path, true)).stop).toBe("cut_off");
  });
});

test("calls that all have the index 0, and several replies in one stream, lose no call", () => {
  const piece = (id, name, text) => ({
    choices: [{ delta: { tool_calls: [{ index: 0, id, function: { name, arguments: text } }] } }],
  });
  const chat = events(
    piece("a", "look", '{"n"'),
    piece(null, null, ":1}"),
    piece("b", "refund", "{}"),
    "[DONE]",
  );
  expect(readReply(chat).tool_calls).toMatchObject([{ name: "look", args: { n: 1 } }, { name: "refund" }]);
  const message = (content_block) => [
    { type: "content_block_start", index: 0, content_block },
    { type: "message_stop" },
  ];
  const twice = events(
    ...message({ type: "text", text: "Hm." }),
    ...message({ type: "tool_use", id: "a", name: "refund" }),
  );
  expect(readReply(twice)).toMatchObject({ text: "Hm.", tool_calls: [{ name: "refund" }] });
});

test("a long id in a call's arguments keeps its digits", () => {
  const body =
    '{"type":"message","content":[{"type":"tool_use","id":"a","name":"t","input":{"id":1234567890123456789}}]}';
  expect(String(readReply(body).tool_calls[0].args.id)).toBe("1234567890123456789");
});

test("no body makes the reader throw", () => {
  const key = fc.constantFrom(
    ..."choices message delta content output type parts candidates tool_calls error usage".split(" "),
  );
  const word = fc.constantFrom(
    "message",
    "text",
    "tool_use",
    "function_call",
    "response.completed",
    "message_start",
    null,
    1,
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 5 },
      word,
      fc.array(tie("value"), { maxLength: 2 }),
      fc.dictionary(key, tie("value"), { maxKeys: 4 }),
    ),
  }));
  fc.assert(
    fc.property(value, value, (one, other) => {
      for (const body of [one, events(one, other)]) expect(readReply(body)?.text ?? "").toBeTypeOf("string");
    }),
    { ...SEED, numRuns: 3000 },
  );
});

describe("captured calls", () => {
  const call = (request, reply) => ({ request, reply: readReply(JSON.stringify(reply)) });
  const said = (text) => ({
    object: "response",
    output: [{ type: "message", content: [{ type: "output_text", text }] }],
  });

  test("give each call with its result, though the server keeps the history, and a failed try counts for nothing", () => {
    const asks = {
      object: "response",
      output: [{ type: "function_call", call_id: "a", name: "refund", arguments: "{}" }],
    };
    const result = {
      previous_response_id: "r",
      input: [{ type: "function_call_output", call_id: "a", output: "ok" }],
    };
    const calls = [
      call({ input: "Hi" }, { ...asks, status: "failed", error: { message: "Overloaded." } }),
      call({ input: "Hi" }, asks),
      call(result, said("Done.")),
    ];
    expect(readCaptured(calls).tool_calls).toEqual([{ id: "a", name: "refund", args: {}, result: "ok" }]);
  });

  test("say that there was no tool call", () => {
    expect(readCaptured([call({ input: "Hi" }, said("Hello."))]).tool_calls).toEqual([]);
  });
});
