import type { VNode } from "preact";
import type { Message, ToolCall } from "../../../record/answer.js";
import { asText, plural } from "../../../text.js";
import { Fold, Text } from "./atoms.js";

export function Transcript({ messages }: { messages: Message[] }): VNode {
  return (
    <ol class="turns">
      {messages.map(({ role, content, parts, tool_calls }) => (
        <li class={role === "user" ? "turn asked" : "turn"}>
          <span class="role">{role}</span>
          {content !== "" && (
            <Text value={content} most={role === "tool" || role === "system" ? 300 : 2000} />
          )}
          {parts && (
            <Fold title={`${plural(parts.length, "part")} with more than text`}>
              <Text value={parts} />
            </Fold>
          )}
          {tool_calls?.map((call) => (
            <Call call={{ ...call, result: undefined }} />
          ))}
        </li>
      ))}
    </ol>
  );
}

export function Call({ call: { name, args, result } }: { call: ToolCall }): VNode {
  return (
    <div class="call mono">
      <b>{name}</b>
      {args !== undefined && <Text value={asText(args)} most={600} />}
      {result !== undefined && (
        <Fold title="Result">
          <Text value={result} />
        </Fold>
      )}
    </div>
  );
}
