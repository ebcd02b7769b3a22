import type { Answer, Document } from "./record/answer.js";
export type { Script, ScriptInput, ScriptResult } from "./graders/script-types.js";
export type { Answer, Document, Message, ToolCall, Usage } from "./record/answer.js";
/** What a target is given. It never holds the case's `expected`. */
export interface TargetInput<Input = unknown, Vars = Record<string, unknown>> {
    id: string;
    input: Input;
    vars: Vars;
    /** The case's context documents. Each `id` is the document's path. */
    context: readonly Required<Document>[];
    /** Counted from 0. */
    trial: number;
}
/** The output's text, or an answer. An `output` that is not text is graded as JSON; `messages` may stand for it. */
export type TargetResult = string | (Omit<Answer, "output"> & ({
    output: unknown;
} | Required<Pick<Answer, "messages">>));
/** The export that a `module` target names. */
export type Target<Input = unknown, Vars = Record<string, unknown>> = (input: TargetInput<Input, Vars>) => TargetResult | Promise<TargetResult>;
