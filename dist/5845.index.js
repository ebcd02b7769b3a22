export const id = 5845;
export const ids = [5845];
export const modules = {

/***/ 5845:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   connect: () => (/* binding */ connect)
/* harmony export */ });
/* harmony import */ var _anthropic_ai_sdk__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(2517);
/* harmony import */ var _values_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(5628);
/* harmony import */ var _chat_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(3283);



/** The API demands a cap. This one leaves room for models that always think first. */
const MAX_TOKENS = 8192;
const STOPS = {
    refusal: "refusal",
    max_tokens: "cut_off",
    model_context_window_exceeded: "cut_off",
};
function connect(connection) {
    const client = new _anthropic_ai_sdk__WEBPACK_IMPORTED_MODULE_0__/* .Anthropic */ .N({ ...(0,_chat_js__WEBPACK_IMPORTED_MODULE_1__/* .clientOptions */ .s)(connection), authToken: null, openTelemetry: false });
    return async ({ messages, tools, format, params }, signal) => {
        const system = messages.flatMap(({ role, content }) => (role === "system" ? content : [])).join("\n\n");
        const body = {
            max_tokens: MAX_TOKENS,
            ...params,
            model: connection.id,
            ...(system && { system }),
            messages: toMessages(messages),
            ...(tools && {
                tools: tools.map(({ parameters, ...tool }) => ({
                    ...tool,
                    input_schema: { type: "object", ...parameters },
                })),
            }),
            ...(format && {
                output_config: {
                    ...((0,_values_js__WEBPACK_IMPORTED_MODULE_2__/* .isFields */ .Ce)(params?.output_config) && params.output_config),
                    format: { type: "json_schema", schema: format.schema },
                },
            }),
        };
        const { data, response } = await client.messages.create(body, { signal }).withResponse();
        if (!Array.isArray(data.content))
            throw new Error("the reply holds no content");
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
                tool_calls: data.content.flatMap((block) => block.type === "tool_use" ? { id: block.id, name: block.name, args: block.input } : []),
                stop: data.stop_reason ? STOPS[data.stop_reason] : undefined,
                paused: data.stop_reason === "pause_turn",
                model: data.model,
                native: data.content,
            },
        };
    };
}
/** The results of parallel calls must all be in the one user turn that follows them. */
function toMessages(turns) {
    const messages = [];
    let results;
    for (const turn of turns) {
        if (turn.role === "system")
            continue;
        if (turn.role !== "tool") {
            results = undefined;
            messages.push({ role: turn.role, content: contentOf(turn) });
            continue;
        }
        if (!results)
            messages.push({ role: "user", content: (results = []) });
        results.push({ type: "tool_result", tool_use_id: turn.tool_call_id ?? "", content: turn.content });
    }
    return messages;
}
function contentOf({ content, parts, tool_calls, native }) {
    if (native ?? parts)
        return (native ?? parts);
    if (!tool_calls?.length)
        return content;
    const uses = tool_calls.map(({ id = "", name, args = {} }) => ({
        type: "tool_use",
        id,
        name,
        input: args,
    }));
    return content ? [{ type: "text", text: content }, ...uses] : uses;
}


/***/ }),

/***/ 3283:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   W: () => (/* binding */ parseArguments),
/* harmony export */   s: () => (/* binding */ clientOptions)
/* harmony export */ });
/** Options that leave retries and time-outs to `Calls`, and keep the SDK from writing to stdout. */
function clientOptions({ apiKey, baseUrl, headers }) {
    return {
        apiKey,
        baseURL: baseUrl,
        defaultHeaders: headers,
        maxRetries: 0,
        timeout: 2 ** 31 - 1,
        logLevel: "off",
    };
}
/** Models write arguments as text, and not always as JSON. */
function parseArguments(text) {
    if (typeof text !== "string")
        return text ?? {};
    try {
        return JSON.parse(text.trim() || "{}");
    }
    catch {
        return text;
    }
}


/***/ })

};
