// A two-call agent on OpenAI's SDK. Run by itself, it answers a file of cases, as many at a time as its argument says.
import { readFileSync } from "node:fs";
import OpenAI from "openai";

const client = new OpenAI();
const tools = [{ type: "function", function: { name: "get_order", parameters: { type: "object" } } }];

export default async function answer({ input }) {
  const messages = [
    { role: "system", content: readFileSync("prompt.md", "utf8") },
    { role: "user", content: input },
  ];
  for (;;) {
    const { message } = (
      await client.chat.completions.create({ model: "gpt-4.1-mini-2025-04-14", messages, tools })
    ).choices[0];
    if (!message.tool_calls) return message.content;
    messages.push(message, { role: "tool", tool_call_id: message.tool_calls[0].id, content: "shipped" });
  }
}

if (process.argv[1] === import.meta.filename) {
  const cases = readFileSync("cases.jsonl", "utf8").trim().split("\n").values();
  const work = async () => {
    for (const line of cases) await answer(JSON.parse(line));
  };
  await Promise.all(Array.from({ length: Number(process.argv[2] ?? 1) }, work));
}
