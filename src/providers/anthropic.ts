import Anthropic from "@anthropic-ai/sdk";
import { transformJSONSchema } from "@anthropic-ai/sdk/lib/transform-json-schema";
import type { Stop } from "../record/answer.js";
import { type Fields, isFields } from "../values.js";
import type { Connection, SendChat, Tool, Turn } from "./chat.js";
import { clientOptions } from "./client-options.js";

/** The API demands a cap. This one leaves room for models that always think first. */
const MAX_TOKENS = 8192;

const STOPS: Partial<Record<Anthropic.StopReason, Stop>> = {
  refusal: "refusal",
  max_tokens: "cut_off",
  model_context_window_exceeded: "cut_off",
};

export function connect(connection: Connection): SendChat {
  const client = new Anthropic({ ...clientOptions(connection), authToken: null, openTelemetry: false });
  return async ({ messages, tools, format, params }, signal) => {
    const system = messages.flatMap(({ role, content }) => (role === "system" ? content : [])).join("\n\n");
    const body: Anthropic.MessageCreateParamsNonStreaming = {
      max_tokens: MAX_TOKENS,
      ...params,
      model: connection.id,
      ...(system && { system }),
      messages: toMessages(messages),
      ...(tools && {
        tools: tools.map(toTool),
      }),
      ...(format && {
        output_config: {
          ...(isFields(params?.output_config) && params.output_config),
          format: { type: "json_schema", schema: supported(format.schema) },
        },
      }),
    };
    const { data, response } = await client.messages.create(body, { signal }).withResponse();
    if (!Array.isArray(data.content)) throw new Error("the reply holds no content");
    if (data.stop_reason === "schema_enforcement_failed")
      throw new Error("the provider could not hold the reply to its schema");
    const cacheRead = data.usage?.cache_read_input_tokens ?? 0;
    const cacheWrite = data.usage?.cache_creation_input_tokens ?? 0;
    return {
      headers: response.headers,
      // Unlike OpenAI's, these cached counts come on top of `input_tokens`.
      tokens: data.usage && {
        input: data.usage.input_tokens + cacheRead + cacheWrite,
        output: data.usage.output_tokens,
        cacheRead,
        cacheWrite,
      },
      reply: {
        text: data.content.map((block) => (block.type === "text" ? block.text : "")).join(""),
        tool_calls: data.content.flatMap((block) =>
          block.type === "tool_use" ? { id: block.id, name: block.name, args: block.input } : [],
        ),
        stop: data.stop_reason ? STOPS[data.stop_reason] : undefined,
        paused: data.stop_reason === "pause_turn",
        model: data.model,
        native: data.content,
      },
    };
  };
}

function toTool({ parameters, anthropic, native, ...tool }: Tool): Anthropic.ToolUnion {
  if (native) return native as unknown as Anthropic.ToolUnion;
  return { ...tool, ...anthropic, input_schema: { type: "object", ...parameters } };
}

/** The API takes only closed objects and no bounds, which the SDK moves into descriptions. */
function supported(schema: Fields): Fields {
  try {
    return transformJSONSchema(schema);
  } catch {
    // The API's own refusal names the keyword at fault.
    return schema;
  }
}

/** The results of parallel calls must all be in the one user turn that follows them. */
function toMessages(turns: Turn[]): Anthropic.MessageParam[] {
  const messages: Anthropic.MessageParam[] = [];
  let results: Anthropic.ToolResultBlockParam[] | undefined;
  for (const turn of turns) {
    if (turn.role === "system") continue;
    if (turn.role !== "tool") {
      results = undefined;
      messages.push({ role: turn.role, content: contentOf(turn) });
      continue;
    }
    if (!results) messages.push({ role: "user", content: (results = []) });
    results.push({ type: "tool_result", tool_use_id: turn.tool_call_id ?? "", content: turn.content });
  }
  return messages;
}

function contentOf({ content, parts, tool_calls, native }: Turn): Anthropic.MessageParam["content"] {
  if (native ?? parts) return (native ?? parts) as Anthropic.ContentBlockParam[];
  if (!tool_calls?.length) return content;
  const uses = tool_calls.map(
    ({ id = "", name, args = {} }): Anthropic.ContentBlockParam => ({
      type: "tool_use",
      id,
      name,
      input: args,
    }),
  );
  return content ? [{ type: "text", text: content }, ...uses] : uses;
}
