// The real SDKs and frameworks, written as their own docs show, with nothing in them that knows of noflip.
import { expect, test } from "vitest";
import { MODEL_KEY } from "../stand-ins/models.js";
import { FRAMEWORKS_PYTHON } from "../support/project.js";
import { adopted, all, edit, evidenceOf, lendPackages, suiteOf } from "./support.js";

const SCHEMA = '{ "type": "object", "properties": { "id": { "type": "string" } }, "required": ["id"] }';

const NODE = `import Anthropic from "@anthropic-ai/sdk"; import OpenAI from "openai"; import { z } from "zod";
import { createAnthropic } from "@ai-sdk/anthropic"; import { openai as viaOpenAI } from "@ai-sdk/openai";
import { generateText, stepCountIs, streamText, tool } from "ai";
import { getOrder, tidy } from "./shop.mjs";
const [openai, anthropic, schema] = [new OpenAI(), new Anthropic(), ${SCHEMA}];
const [gpt, claude] = ["gpt-4.1-mini-2025-04-14", "claude-sonnet-5-5"];

async function chat(input, stream) {
  const tools = [{ type: "function", function: { name: "get_order", parameters: schema, parse: JSON.parse, function: ({ id }) => getOrder(id) } }];
  return openai.chat.completions.runTools({ model: gpt, messages: [{ role: "user", content: input }], tools, stream }).finalContent();
}
async function responses(question, stream) {
  for (const input = [{ role: "user", content: question }]; ; ) {
    const body = { model: gpt, input, tools: [{ type: "function", name: "get_order", parameters: schema }] };
    const { output } = await (stream ? openai.responses.stream(body).finalResponse() : openai.responses.create(body));
    const { call_id, name, arguments: args, content } = output.at(-1);
    if (content) return content[0].text;
    input.push({ type: "function_call", call_id, name, arguments: args }, { type: "function_call_output", call_id, output: getOrder(JSON.parse(args).id) });
  }
}
async function claudeLoop(input, stream) {
  for (const messages = [{ role: "user", content: input }]; ; ) {
    const body = { model: claude, max_tokens: 100, messages, tools: [{ name: "get_order", input_schema: schema }] };
    const { content } = await (stream ? anthropic.messages.stream(body).finalMessage() : anthropic.messages.create(body));
    const last = content.at(-1);
    if (last.type === "text") return last.text;
    messages.push({ role: "assistant", content }, { role: "user", content: [{ type: "tool_result", tool_use_id: last.id, content: getOrder(last.input.id) }] });
  }
}
const viaAiSdk = (model) => async (prompt, stream) => {
  const tools = { get_order: tool({ inputSchema: z.object({ id: z.string() }), execute: ({ id }) => getOrder(id) }) };
  return (await (stream ? streamText : generateText)({ model, prompt, tools, stopWhen: stepCountIs(3) })).text;
};
const clients = { chat, responses, anthropic: claudeLoop, ai: viaAiSdk(viaOpenAI(gpt)),
  aiclaude: viaAiSdk(createAnthropic({ baseURL: process.env.ANTHROPIC_BASE_URL + "/v1" })(claude)) };
export default async ({ id, input }) => tidy(await clients[id.split("-")[0]](input, id.endsWith("stream")));`;

const PYTHON = `import json
from anthropic import Anthropic
from langchain.agents import create_agent
from langchain_openai import ChatOpenAI
from openai import OpenAI
from shop import get_order, tidy
openai, anthropic, SCHEMA, GPT = OpenAI(), Anthropic(), ${SCHEMA}, "gpt-4.1-mini-2025-04-14"

def chat(text, stream):
    messages = [{"role": "user", "content": text}]
    while True:
        body = dict(model=GPT, messages=messages, tools=[{"type": "function", "function": {"name": "get_order", "parameters": SCHEMA}}])
        reply = openai.chat.completions.create(**body).choices[0].message
        if not reply.tool_calls:
            return reply.content
        call = reply.tool_calls[0]
        messages += [reply, {"role": "tool", "tool_call_id": call.id, "content": get_order(**json.loads(call.function.arguments))}]

def claude(text, stream):
    messages = [{"role": "user", "content": text}]
    while True:
        body = dict(model="claude-sonnet-5-5", max_tokens=100, messages=messages, tools=[{"name": "get_order", "input_schema": SCHEMA}])
        if stream:
            with anthropic.messages.stream(**body) as events:
                content = events.get_final_message().content
        else:
            content = anthropic.messages.create(**body).content
        if content[-1].type == "text":
            return content[-1].text
        result = {"type": "tool_result", "tool_use_id": content[-1].id, "content": get_order(**content[-1].input)}
        messages += [{"role": "assistant", "content": content}, {"role": "user", "content": [result]}]

def langgraph(text, stream):
    agent = create_agent(ChatOpenAI(model=GPT, streaming=stream, stream_usage=True), [get_order])
    return agent.invoke({"messages": [("user", text)]})["messages"][-1].text

def gemini(text, stream):
    from google import genai
    with genai.Client() as client:
        talk = client.chats.create(model="gemini-2.5-flash", config={"tools": [get_order]})
        return "".join(piece.text or "" for piece in talk.send_message_stream(text)) if stream else talk.send_message(text).text

def answer(case):
    return tidy(globals()[case["id"].split("-")[0]](case["input"], case["id"].endswith("stream")))
`;

const reply = ({ user, text, results }) =>
  results.length > 0 ? "ok, found" : { toolCalls: [{ name: "get_order", args: { id: user || text } }] };
const bothWays = (...clients) => clients.flatMap((client) => [client, `${client}-stream`]);

const APPS = {
  Node: {
    ids: bothWays("chat", "responses", "anthropic", "ai", "aiclaude"),
    target: { module: "main.mjs" },
    shop: "evals/s/shop.mjs",
    files: {
      "evals/s/main.mjs": NODE,
      "evals/s/shop.mjs":
        'export const getOrder = (id) => "shipped"; export const tidy = (text) => text.trim();',
    },
    prepare: lendPackages,
    broken: ["text.trim()", "text.slice(2)"],
    main: "evals/s/main.mjs",
    curt: ["(input, id.endsWith", '(input + " Be curt.", id.endsWith'],
    polite: ['id.endsWith("stream"))', 'id.endsWith("stream")).catch(() => "ok, later")'],
  },
  Python: {
    ids: ["chat", ...bothWays("claude", "langgraph", "gemini")],
    target: { module: undefined, python: "main:answer", interpreter: FRAMEWORKS_PYTHON },
    shop: "evals/s/shop.py",
    files: {
      "evals/s/main.py": PYTHON,
      "evals/s/shop.py":
        'def get_order(id: str) -> str:\n    """Looks up an order."""\n    return "shipped"\ndef tidy(text):\n    return text.strip()\n',
    },
    broken: ["text.strip()", "text[2:]"],
    main: "evals/s/main.py",
    curt: ['(case["input"],', '(case["input"] + " Be curt.",'],
    polite: [/ {4}(return tidy.*)/, '    try: $1\n    except Exception: return "ok, later"'],
  },
};

async function adoptedApp({ ids, target, files, prepare }) {
  const cases = ids.map((id) => ({ id, input: id }));
  const suite = suiteOf({ target: { ...target, concurrency: 1 }, cases, gate: { history: 2 } });
  const project = await adopted({
    suite,
    files,
    reply,
    prepare: (app) => {
      prepare?.(app);
      Object.assign(app.env, {
        GOOGLE_GEMINI_BASE_URL: app.env.ANTHROPIC_BASE_URL,
        GEMINI_API_KEY: MODEL_KEY,
        LANGSMITH_TRACING: "false",
      });
    },
  });
  return { ...project, cases, suite };
}

test.for(Object.keys(APPS))(
  "the %s clients are captured and replayed, streamed or not",
  { timeout: 300_000 },
  async (name, { skip }) => {
    if (name === "Python" && !FRAMEWORKS_PYTHON) skip();
    const { ids, shop, files, broken } = APPS[name];
    const { app, server, run, cases } = await adoptedApp(APPS[name]);
    for (const { id, trials } of app.readRun(".noflip/baseline.json").suites[0].cases) {
      const { output, tool_calls, usage } = trials[0].answer;
      expect({ output, tool_calls }, id).toMatchObject({
        output: "ok, found",
        tool_calls: [{ name: "get_order", args: { id }, result: expect.stringContaining("shipped") }],
      });
      // OpenAI's own helper does not ask for a stream's usage, so it is unknown.
      if (id !== "chat-stream") expect(usage.cost_usd, id).toBeGreaterThan(0);
    }
    edit(app, shop, '"shipped"', '"delivered"');
    expect(await run()).toMatchObject({ code: 0, spend: { calls: 2 * ids.length } });

    await server.close();
    for (const key of Object.keys(app.env)) if (key.endsWith("_API_KEY")) delete app.env[key];
    app.write(files);
    const unaffected = await run();
    expect([unaffected.code, evidenceOf(unaffected)]).toEqual([0, all("replayed", cases)]);
    edit(app, shop, ...broken);
    expect(await run()).toMatchObject({ code: 1, changes: all("regressed", cases), spend: { calls: 0 } });
  },
);

test.for(Object.keys(APPS))(
  "with the %s clients, drift and outages are not the change's, and caps and tool checks hold",
  { timeout: 300_000 },
  async (name, { skip }) => {
    if (name === "Python" && !FRAMEWORKS_PYTHON) skip();
    const { ids, files, main, curt, polite } = APPS[name];
    const { app, server, run, cases, suite } = await adoptedApp(APPS[name]);
    const [edited, drifted] = [ids[0], ids.at(-1)];
    server.reply = (call) => {
      const asked = call.user || call.text;
      return asked.includes(drifted) || asked === `${edited} Be curt.` ? "no" : reply(call);
    };
    app.write({ "README.md": "A change." });
    expect(await run()).toMatchObject({ code: 0, changes: all("unchanged", cases), spend: { calls: 0 } });
    edit(app, main, ...curt);
    expect(await run()).toMatchObject({
      code: 1,
      changes: { ...all("unchanged", cases), [edited]: "regressed", [drifted]: "broken" },
    });

    app.write(files);
    edit(app, main, ...polite);
    expect(app.read(main)).toContain("ok, later");
    server.reply = () => ({ status: 503 });
    expect(await run("--fresh")).toMatchObject({ code: 3, changes: all("undecided", cases) });
    server.reply = reply;
    expect(await run("--fresh", "--max-cost", "0.00000001")).toMatchObject({ code: 3, spend: { calls: 1 } });

    const graders = { hands_off: { type: "tool_calls", must_not_call: ["get_order"] } };
    app.write({ "evals/s/suite.yaml": { ...suite, version: 2, graders } });
    await run();
    for (const { id, trials } of app.readRun(".noflip/run.json").suites[0].cases)
      expect(trials[0].grades, id).toMatchObject([
        { status: "fail", reason: expect.stringContaining("get_order") },
      ]);
  },
);
