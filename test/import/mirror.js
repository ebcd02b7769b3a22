import { verdict } from "../stand-ins/models.js";

/** Their cosines with the first are 1, 0.78 and 0, which lie on both sides of the usual thresholds. */
const VECTORS = { "ship in three days": [1, 0], "ship in three weeks": [0.78, Math.sqrt(1 - 0.78 ** 2)] };

/**
 * A script for the model stand-in that serves both tools. The target repeats its prompt. The judge passes an
 * answer that says GOOD, in whichever form of reply it is asked for.
 */
export function mirror({ api, model, body, text, judge }) {
  if (api === "embeddings") return { vectors: [body.input].flat().map((each) => VECTORS[each] ?? [0, 1]) };
  const good = text.includes("GOOD answer");
  if (judge && model !== "gpt-4o") return verdict(good ? "pass" : "fail");
  if (model === "gpt-4o") {
    // g-eval first asks for steps, with no answer in sight, and then scores from 0 to 10.
    if (!/(GOOD|POOR) answer/.test(text)) return JSON.stringify({ steps: ["Read it."] });
    const score = good ? (/\bsteps\b/i.test(text) ? 10 : 1) : 0;
    return JSON.stringify({ reason: "scripted", pass: good, score, category: good ? "A" : "D" });
  }
  const { messages } = body;
  return {
    text:
      messages.length === 1
        ? messages[0].content.replace("Repeat: ", "")
        : messages.map(({ role, content }) => `${role}: ${content}`).join("\n"),
    delayMs: text.includes("SLOW") ? 3100 : 0,
    usage: { input: 10, output: text.includes("LONG") ? 10_000 : 10 },
  };
}
