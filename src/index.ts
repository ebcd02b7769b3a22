export type { Answer, Document, Message, ToolCall, Usage } from "./record/answer.js";
