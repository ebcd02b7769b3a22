// The least that a script can do for a live case: one call, two regexes, one call to a judge. All at once.
import { readFileSync } from "node:fs";

async function ask(body) {
  const response = await fetch(`${process.env.OPENAI_BASE_URL}/chat/completions`, {
    method: "POST",
    headers: { authorization: `Bearer ${process.env.OPENAI_API_KEY}`, "content-type": "application/json" },
    body: JSON.stringify({ model: "gpt-4.1-mini-2025-04-14", ...body }),
  });
  return (await response.json()).choices[0].message.content;
}

const schema = { type: "object", properties: { verdict: { type: "string" } } };
const lines = readFileSync("evals/bench/cases.jsonl", "utf8").trim().split("\n");
const passes = await Promise.all(
  lines.map(async (line) => {
    const answer = await ask({ messages: [{ role: "user", content: JSON.parse(line).input }] });
    if (!/3.5 working days/.test(answer) || /\d{4}-\d\d-\d\d/.test(answer)) return false;
    const reply = await ask({
      messages: [{ role: "user", content: `Offers no refund.\n${answer}` }],
      response_format: { type: "json_schema", json_schema: { name: "verdict", schema } },
    });
    return JSON.parse(reply).verdict === "pass";
  }),
);
process.exitCode = passes.every(Boolean) ? 0 : 1;
