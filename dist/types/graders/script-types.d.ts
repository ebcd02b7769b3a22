import type { Answer, Document } from "../record/answer.js";
/** What a `script` grader is given: as the argument of a `module`, or as JSON on the stdin of a `command`. */
export interface ScriptInput<Expected = unknown, Config = unknown> {
    case: {
        id: string;
        input: unknown;
        vars: Record<string, unknown>;
        context: readonly Document[];
        expected: Expected;
        tags: string[];
    };
    /** Where the grader has a `path`, `output` is the part that it selects. */
    answer: Answer;
    /** What `path` selected, with its type. */
    selected?: unknown;
    /** The grader's `config`, with its placeholders filled. */
    config: Config;
}
/** What a `script` grader returns, or prints as JSON. */
export type ScriptResult = boolean | {
    pass: boolean;
    score?: number;
    reason?: string;
    expected?: unknown;
    received?: unknown;
};
export type Script<Expected = unknown, Config = unknown> = (input: ScriptInput<Expected, Config>) => ScriptResult | Promise<ScriptResult>;
