import type { Answer, Message } from "../../record/answer.js";
import { isFields, listOf } from "../../values.js";
import { Malformed } from "../malformed.js";
import { answerOf, isBare, readMessages } from "../messages.js";
import { Story } from "../story.js";
import type { ModelReply } from "./reply.js";

/**
 * What a request to Chat Completions, Responses, Anthropic's Messages or Gemini tells the model, system prompt
 * first. A request for embeddings has a user's message for each text. Anything else gives `undefined`.
 */
export function readRequest(body: unknown): Message[] | undefined {
  const items = itemsOfRequest(body);
  try {
    return items && readMessages(items);
  } catch (error) {
    if (error instanceof Malformed) return undefined;
    throw error;
  }
}

/** The same, still in the form that they were written in. */
export function itemsOfRequest(body: unknown): unknown[] | undefined {
  if (!isFields(body)) return undefined;
  const asked = body.messages ?? body.input ?? body.contents ?? body.prompt;
  if (asked == null) return undefined;
  const system = body.system ?? body.instructions ?? body.systemInstruction ?? body.system_instruction;
  const turns = listOf(asked).flatMap((item) => {
    if (!isFields(item)) return { role: "user", content: item };
    // Gemini lets the user's role go unsaid. Responses has items that only point at stored ones.
    if (item.role === undefined && "parts" in item) return { ...item, role: "user" };
    return item.role !== undefined || isBare(item) ? item : [];
  });
  const content = isFields(system) ? system.parts : system;
  return [...(content ? [{ role: "system", content }] : []), ...turns];
}

/**
 * What a program's calls to models show of its answer: every tool call that a reply asked for, with the result that
 * a later request sent back, and the turns that followed the first request.
 */
export function readCaptured(
  calls: readonly { request: unknown; reply: ModelReply }[],
): Pick<Answer, "tool_calls" | "messages" | "reasoning"> {
  const story = new Story();
  for (const { request, reply } of calls) {
    if (reply.messages.length > 0 && !reply.error)
      story.modelCalled({ input: readRequest(request) ?? [], output: reply.messages });
  }
  const { tool_calls, messages, reasoning } = answerOf(story.messages.slice(story.from));
  return { tool_calls, ...(messages.length > 0 && { messages }), ...(reasoning && { reasoning }) };
}
