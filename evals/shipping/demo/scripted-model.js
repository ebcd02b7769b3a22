// Not a language model. It speaks OpenAI's Chat Completions, and looks its replies up in answers.json,
// which were written for this example.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

const ANSWERS = JSON.parse(readFileSync(new URL("answers.json", import.meta.url), "utf8"));
const MONEY_BACK = "every penny will find its way back to your card";

/** Listens on loopback. `env` points noflip at it, and `calls` counts what it has answered. */
export async function startScriptedModel(port = 0) {
  const calls = { target: 0, judge: 0 };
  const server = createServer((request, response) => {
    const send = (status, body) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    if (request.method === "GET")
      return void send(200, { about: "a scripted model for the shipping example" });
    json(request)
      .then((body) => send(200, complete(body, calls)))
      .catch((error) => send(400, { error: { type: "invalid_request_error", message: error.message } }));
  });
  await new Promise((listening, failed) => server.once("error", failed).listen(port, "127.0.0.1", listening));
  return {
    calls,
    env: {
      OPENAI_BASE_URL: `http://127.0.0.1:${server.address().port}/v1`,
      OPENAI_API_KEY: "no-key-is-needed",
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

function complete({ messages, response_format: format }, calls) {
  const [system, user] = [messages[0].content, messages.at(-1).content];
  const role = format ? "judge" : "target";
  const content = format ? judge(user) : answer(system, user);
  calls[role]++;
  const tokens = (text) => Math.ceil(text.length / 4);
  return {
    object: "chat.completion",
    model: `scripted-${role}`,
    choices: [{ index: 0, finish_reason: "stop", message: { role: "assistant", content } }],
    usage: { prompt_tokens: tokens(system + user), completion_tokens: tokens(content) },
  };
}

function answer(system, user) {
  const answers = ANSWERS[/\bA-\d+/.exec(user)?.[0]];
  if (!answers)
    throw new Error("The scripted model knows only the orders in evals/shipping/demo/answers.json.");
  return /friendly/i.test(system) ? answers.friendlier : answers.first;
}

function judge(material) {
  return JSON.stringify(
    material.includes(MONEY_BACK)
      ? { reason: "It promises the customer's money back if the order is late.", verdict: "fail", score: 1 }
      : { reason: "It offers no money back.", verdict: "pass", score: 5 },
  );
}
