export const id = 9942;
export const ids = [9942];
export const modules = {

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


/***/ }),

/***/ 9942:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   connect: () => (/* binding */ connect)
/* harmony export */ });
/* harmony import */ var _text_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(8533);
/* harmony import */ var _values_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(5628);
/* harmony import */ var _chat_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(3283);
/* harmony import */ var _openai_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(8999);




function connect(connection) {
    const client = (0,_openai_js__WEBPACK_IMPORTED_MODULE_0__/* .openaiClient */ .o)(connection);
    return async ({ messages, tools, format, params }, signal) => {
        const body = {
            // Left out, this API keeps every case and answer for 30 days or more.
            store: false,
            // With nothing stored, a tool loop has to carry the model's reasoning itself.
            ...(tools && { include: ["reasoning.encrypted_content"] }),
            ...params,
            model: connection.id,
            input: messages.flatMap(toItems),
            ...(tools && {
                tools: tools.map((tool) => ({ type: "function", parameters: null, strict: false, ...tool })),
            }),
            ...(format && {
                text: { ...((0,_values_js__WEBPACK_IMPORTED_MODULE_1__/* .isFields */ .Ce)(params?.text) && params.text), format: { type: "json_schema", ...format } },
            }),
        };
        const { data, response } = await client.responses.create(body, { signal }).withResponse();
        if (data.error || !Array.isArray(data.output))
            throw new Error(data.error?.message ?? "the reply holds no output");
        const parts = data.output.flatMap((item) => (item.type === "message" ? item.content : []));
        const refused = parts.some((part) => part.type === "refusal") || data.incomplete_details?.reason === "content_filter";
        const { usage } = data;
        return {
            headers: response.headers,
            tokens: usage && {
                input: usage.input_tokens,
                output: usage.output_tokens,
                cacheRead: usage.input_tokens_details?.cached_tokens,
                cacheWrite: usage.input_tokens_details?.cache_write_tokens,
            },
            reply: {
                text: parts.map((part) => (part.type === "refusal" ? part.refusal : part.text)).join(""),
                tool_calls: data.output.flatMap((item) => item.type === "function_call"
                    ? { id: item.call_id, name: item.name, args: (0,_chat_js__WEBPACK_IMPORTED_MODULE_2__/* .parseArguments */ .W)(item.arguments) }
                    : []),
                stop: refused ? "refusal" : data.status === "incomplete" ? "cut_off" : undefined,
                model: data.model,
                native: data.output,
            },
        };
    };
}
function toItems({ role, content, parts, tool_calls = [], tool_call_id = "", native }) {
    if (native)
        return native;
    if (role === "tool")
        return [{ type: "function_call_output", call_id: tool_call_id, output: content }];
    const calls = tool_calls.map(({ id = "", name, args = {} }) => ({
        type: "function_call",
        call_id: id,
        name,
        arguments: (0,_text_js__WEBPACK_IMPORTED_MODULE_3__/* .asText */ .e1)(args),
    }));
    if (!content && calls.length > 0)
        return calls;
    return [
        { role, content: parts ?? content },
        ...calls,
    ];
}


/***/ }),

/***/ 8999:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   o: () => (/* binding */ openaiClient)
/* harmony export */ });
/* harmony import */ var openai__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(832);
/* harmony import */ var _chat_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(3283);


function openaiClient(connection) {
    const options = (0,_chat_js__WEBPACK_IMPORTED_MODULE_1__/* .clientOptions */ .s)(connection);
    const { apiVersion, baseUrl } = connection;
    if (!apiVersion)
        return new openai__WEBPACK_IMPORTED_MODULE_0__/* ["default"] */ .Ay(options);
    return new openai__WEBPACK_IMPORTED_MODULE_0__/* .AzureOpenAI */ .AC({ ...options, apiVersion, baseURL: baseUrl.replace(/(\/openai)?\/*$/, "/openai") });
}


/***/ })

};
