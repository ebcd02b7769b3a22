export const id = 3506;
export const ids = [3506];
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

/***/ 3506:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   connect: () => (/* binding */ connect)
/* harmony export */ });
/* harmony import */ var _text_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(8533);
/* harmony import */ var _chat_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(3283);
/* harmony import */ var _openai_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(8999);



function connect(connection) {
    const client = (0,_openai_js__WEBPACK_IMPORTED_MODULE_0__/* .openaiClient */ .o)(connection);
    return async ({ messages, tools, format, params }, signal) => {
        const body = {
            ...params,
            model: connection.id,
            messages: messages.map(toMessage),
            ...(tools && { tools: tools.map((tool) => ({ type: "function", function: tool })) }),
            ...(format && { response_format: { type: "json_schema", json_schema: format } }),
        };
        const { data, response } = await client.chat.completions.create(body, { signal }).withResponse();
        const choice = data.choices?.[0];
        if (!choice?.message)
            throw new Error("the reply holds no message");
        const { message, finish_reason: finish } = choice;
        const { usage } = data;
        return {
            headers: response.headers,
            tokens: usage && {
                input: usage.prompt_tokens,
                output: usage.completion_tokens,
                cacheRead: usage.prompt_tokens_details?.cached_tokens,
                cacheWrite: usage.prompt_tokens_details?.cache_write_tokens,
            },
            reply: {
                text: (0,_text_js__WEBPACK_IMPORTED_MODULE_1__/* .asText */ .e1)(message.content || message.refusal || ""),
                tool_calls: (message.tool_calls ?? []).map((call) => call.type === "custom"
                    ? { id: call.id, name: call.custom.name, args: call.custom.input }
                    : { id: call.id, name: call.function.name, args: (0,_chat_js__WEBPACK_IMPORTED_MODULE_2__/* .parseArguments */ .W)(call.function.arguments) }),
                stop: message.refusal || finish === "content_filter"
                    ? "refusal"
                    : finish === "length"
                        ? "cut_off"
                        : undefined,
                model: data.model,
                system_fingerprint: data.system_fingerprint ?? undefined,
            },
        };
    };
}
function toMessage({ role, content, parts, tool_calls, tool_call_id = "", }) {
    if (role === "tool")
        return { role, content, tool_call_id };
    if (role === "system")
        return { role, content };
    if (role === "user")
        return { role, content: parts ?? content };
    if (!tool_calls?.length)
        return { role, content };
    return {
        role,
        content: content || null,
        tool_calls: tool_calls.map(({ id = "", name, args = {} }) => ({
            id,
            type: "function",
            function: { name, arguments: (0,_text_js__WEBPACK_IMPORTED_MODULE_1__/* .asText */ .e1)(args) },
        })),
    };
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
