export const id = 6272;
export const ids = [6272];
export const modules = {

/***/ 5111:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  N: () => (/* binding */ prepareModel)
});

// EXTERNAL MODULE: ./build/errors.js
var errors = __webpack_require__(7421);
// EXTERNAL MODULE: ./build/runtime/faults.js
var faults = __webpack_require__(7814);
// EXTERNAL MODULE: ./build/values.js
var values = __webpack_require__(5628);
// EXTERNAL MODULE: ./build/suite/template.js
var suite_template = __webpack_require__(793);
;// CONCATENATED MODULE: ./build/suite/settings.js


const SECRET_HEADER = /auth|key|token|secret|cookie|signature|password/i;
/**
 * Connection settings: the only templates that see `env`. They render when a call needs them, so a missing
 * variable is that call's error, like a missing key. Whatever may be a credential in them becomes a secret.
 */
async function compileSettings(settings, site, names = []) {
    const template = await (0,suite_template/* compileTemplate */.G)(settings, site.place, ["env", ...names]);
    const { env, secrets } = site.runtime;
    // A URL's host and path stay readable, since errors name them; its credentials and query do not.
    const { url, base_url, ...others } = settings;
    const address = url ?? base_url ?? "";
    const hidden = `${JSON.stringify(others)} ${address.replace(/^[^?@]*(\?|$)/, "")}`;
    for (const [, name = ""] of hidden.matchAll(/\benv\.(\w+)/g))
        secrets.add(env[name]);
    const hideHeaders = ({ headers = {} }) => {
        for (const [name, value] of Object.entries(headers)) {
            if (SECRET_HEADER.test(name) && !String(value).includes("{{"))
                secrets.add(String(value).replace(/^(Bearer|Basic|Token) +/i, ""));
        }
    };
    hideHeaders(settings);
    // A variable that CI leaves empty, as it does a secret on a fork, is as missing as one that is not set.
    const set = Object.fromEntries(Object.entries(env).filter(([, value]) => value));
    return (scope) => {
        try {
            const rendered = template.render({ ...scope, env: set });
            hideHeaders(rendered);
            return rendered;
        }
        catch (error) {
            throw error instanceof suite_template/* MissingName */.W
                ? new faults/* TrialError */.ZD(`${error.path.replace(/^env\./, "")} is not set`)
                : error;
        }
    };
}

;// CONCATENATED MODULE: ./build/providers/connection.js


const PROVIDERS = {
    openai: { key: "OPENAI_API_KEY", url: "OPENAI_BASE_URL", home: "https://api.openai.com/v1" },
    anthropic: { key: "ANTHROPIC_API_KEY", url: "ANTHROPIC_BASE_URL", home: "https://api.anthropic.com" },
    azure: { key: "AZURE_OPENAI_API_KEY", url: "AZURE_OPENAI_ENDPOINT", home: undefined },
};
function parseModel(model) {
    const [, provider, id] = /^(openai|anthropic):(\S+)$/.exec(model) ?? [];
    return id ? { provider: provider, id } : undefined;
}
/** Checks the settings now, and reads the environment only when called: `validate` needs no key. */
async function prepareConnection(settings, site) {
    const parsed = parseModel(settings.model);
    if (!parsed) {
        throw site.place
            .at("model")
            .error(`"${settings.model}" names no provider`, "Write openai:ID or anthropic:ID. A compatible server is openai:ID with a base_url.");
    }
    const { env, secrets } = site.runtime;
    const render = await compileSettings({ base_url: settings.base_url, headers: settings.headers }, site);
    const defaults = PROVIDERS[settings.api_version ? "azure" : parsed.provider];
    const resolve = () => {
        const { base_url, headers } = render();
        const baseUrl = base_url ?? (env[defaults.url]?.trim() || defaults.home);
        if (!baseUrl || !/^https?:\/\//.test(baseUrl) || !URL.canParse(baseUrl)) {
            throw new faults/* TrialError */.ZD(`${settings.model} has no usable address: set base_url or ${defaults.url} to an http(s) URL`);
        }
        const keyName = settings.api_key_env ?? defaults.key;
        if (settings.api_key_env === undefined && base_url && !mayReceiveKey(baseUrl, env[defaults.url])) {
            throw new faults/* TrialError */.ZD(`${defaults.key} is not sent to ${new URL(baseUrl).host} unasked: name the key with api_key_env`);
        }
        const apiKey = keyName === false ? "none" : env[keyName]?.trim();
        if (!apiKey)
            throw new faults/* TrialError */.ZD(`${keyName} is not set, so ${settings.model} cannot be called`);
        secrets.add(apiKey);
        return { id: parsed.id, apiKey, baseUrl, headers, apiVersion: settings.api_version };
    };
    return { ...parsed, resolve };
}
/** A provider's key goes by default only to that provider, to this machine, or where the environment points. */
function mayReceiveKey(baseUrl, fromEnv) {
    const { hostname, origin } = new URL(baseUrl);
    const known = /^(localhost|127\.[\d.]+|\[::1\])$|(^|\.)(openai\.com|anthropic\.com|openai\.azure\.com)$/;
    return known.test(hostname) || (URL.canParse(fromEnv ?? "") && new URL(fromEnv ?? "").origin === origin);
}

;// CONCATENATED MODULE: ./build/providers/http-faults.js


const UNREACHABLE = ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "EHOSTUNREACH", "ENETUNREACH"];
const LONGEST_RESET_MS = 60_000;
/** A reply whose status says "try again", with the wait that its headers ask for. */
function busyError(message, status, headers) {
    const afterMs = number(headers?.get("retry-after-ms")) ?? waitOf(headers?.get("retry-after"));
    return new faults/* TransientError */.N_(message, { throttled: status === 429, afterMs });
}
/** A call that got no whole reply. */
function connectionError(where, error) {
    const code = (0,errors/* codeOf */.$N)(error);
    const message = `no whole reply from ${where}: ${code ?? (0,errors/* messageOf */.bD)(error)}`;
    const misconfigured = code !== undefined && /CERT|SSL|TLS|INVALID/.test(code);
    return new faults/* TransientError */.N_(message, misconfigured ? { tries: 2 } : { unreachable: UNREACHABLE.includes(code ?? "") });
}
/** The tightest of the rate limits in OpenAI's or Anthropic's headers, in calls like the one just made. */
function allowanceOf(headers, usage) {
    const costs = [
        ["requests", 1],
        ["tokens", usage.input + usage.output],
        ["input-tokens", usage.input],
        ["output-tokens", usage.output],
    ];
    let tightest;
    for (const [kind, perCall] of costs) {
        const header = (field) => headers.get(`x-ratelimit-${field}-${kind}`) ?? headers.get(`anthropic-ratelimit-${kind}-${field}`);
        const remaining = number(header("remaining"));
        if (remaining === undefined || remaining < 0 || perCall === 0)
            continue;
        const calls = Math.floor(remaining / perCall);
        if (calls >= (tightest?.calls ?? Infinity))
            continue;
        tightest = { calls, resetMs: Math.min(LONGEST_RESET_MS, waitOf(header("reset")) ?? 1000) };
    }
    return tightest;
}
/** Seconds, a duration such as `6m0s`, or a date. */
function waitOf(text) {
    if (!text)
        return undefined;
    const seconds = number(text);
    if (seconds !== undefined)
        return seconds * 1000;
    const parts = /^(?:([\d.]+)h)?(?:([\d.]+)m(?!s))?(?:([\d.]+)s)?(?:([\d.]+)ms)?$/.exec(text);
    const ms = parts
        ? [3_600_000, 60_000, 1000, 1].reduce((total, unit, index) => total + unit * Number(parts[index + 1] ?? 0), 0)
        : Date.parse(text) - Date.now();
    return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}
function number(text) {
    return text && !Number.isNaN(Number(text)) ? Number(text) : undefined;
}

;// CONCATENATED MODULE: ./build/providers/prices.js
async function pricingOf(provider, id, price) {
    if (price) {
        return ({ input, output, cacheRead = 0 }) => ((input - cacheRead) * price.input +
            cacheRead * (price.cached_input ?? price.input) +
            output * price.output) /
            1e6;
    }
    const { calcPrice } = await __webpack_require__.e(/* import() */ 6480).then(__webpack_require__.bind(__webpack_require__, 6480));
    return ({ input, output, cacheRead = 0, cacheWrite = 0 }) => {
        const usage = {
            input_tokens: input,
            output_tokens: output,
            cache_read_tokens: cacheRead,
            cache_write_tokens: cacheWrite,
        };
        try {
            return calcPrice(usage, id, { providerId: provider })?.total_price;
        }
        catch {
            // Counts that contradict each other have no price.
            return undefined;
        }
    };
}

;// CONCATENATED MODULE: ./build/providers/endpoint.js






const TIMEOUT_MS = 180_000;
const IN_FLIGHT = { start: 64, most: 512 };
const QUOTA = /insufficient_quota|credit_balance_exhausted|(usage|spend)_limit_(exceeded|reached)/;
/** The provider answered, and will not take this request however often it is sent. */
class RejectedRequest extends faults/* TrialError */.ZD {
    status;
    constructor(message, status) {
        super(message);
        this.status = status;
    }
}
/** One API of one model. `open` loads its SDK, which happens on the first call and not before. */
async function prepareEndpoint(settings, site, open) {
    const { provider, id, resolve } = await prepareConnection(settings, site);
    const { calls } = site.runtime;
    const ready = (0,values/* once */.Oo)(async () => {
        const connection = resolve();
        const [send, pricing] = await Promise.all([
            open(provider, connection),
            pricingOf(provider, id, settings.price),
        ]);
        return { send, pricing, service: { key: new URL(connection.baseUrl).host, ...IN_FLIGHT } };
    });
    const call = async (request, urgent) => {
        const { send, pricing, service } = await ready();
        return calls.make({
            service,
            urgent,
            owner: "provider",
            timeoutMs: settings.timeout_ms ?? TIMEOUT_MS,
            async attempt(signal, lane) {
                const started = performance.now();
                const { reply, tokens, headers } = await send(request, signal).catch((error) => {
                    throw faultOf(error, settings.model, service.key, site.runtime);
                });
                const latency_ms = Math.round(performance.now() - started);
                const counted = tokens && Number.isFinite(tokens.input + tokens.output) ? tokens : undefined;
                const cost_usd = counted && pricing(counted);
                calls.meter.charge(cost_usd);
                const allowance = allowanceOf(headers, counted ?? { input: 0, output: 0 });
                if (allowance)
                    lane.expect(allowance);
                return {
                    ...reply,
                    usage: { input_tokens: counted?.input, output_tokens: counted?.output, latency_ms, cost_usd },
                };
            },
        });
    };
    return { provider, id, call };
}
function faultOf(error, model, host, { calls }) {
    const { status, headers, code, type, errorCode, apiMessage } = error;
    if (status === undefined) {
        const broken = (0,errors/* codeOf */.$N)(error) !== undefined ||
            error instanceof SyntaxError ||
            error instanceof TypeError ||
            "status" in Object(error);
        return broken
            ? connectionError(host, error)
            : new faults/* TransientError */.N_(`${model}: ${(0,errors/* messageOf */.bD)(error)}`, { tries: 4 });
    }
    const message = `${model} answered ${apiMessage ? `${status} ${apiMessage}` : (0,errors/* messageOf */.bD)(error)}`;
    if (QUOTA.test([code, type, errorCode].join(" ")))
        return calls.abort(`the provider's quota is exhausted (${message})`);
    const passing = status >= 500 || [408, 409, 429].includes(status);
    if (passing && headers?.get("x-should-retry") !== "false")
        return busyError(message, status, headers);
    return new RejectedRequest(message, status);
}

;// CONCATENATED MODULE: ./build/providers/model.js

async function prepareModel(settings, site) {
    if (settings.params?.stream) {
        throw site.place.at("params", "stream").error("answers are not streamed", "Remove stream from params.");
    }
    return prepareEndpoint(settings, site, async (provider, connection) => {
        if (provider === "anthropic")
            return (await Promise.all(/* import() */[__webpack_require__.e(2517), __webpack_require__.e(5845)]).then(__webpack_require__.bind(__webpack_require__, 5845))).connect(connection);
        if (settings.api === "responses")
            return (await Promise.all(/* import() */[__webpack_require__.e(832), __webpack_require__.e(9942)]).then(__webpack_require__.bind(__webpack_require__, 9942))).connect(connection);
        return (await Promise.all(/* import() */[__webpack_require__.e(832), __webpack_require__.e(3506)]).then(__webpack_require__.bind(__webpack_require__, 3506))).connect(connection);
    });
}


/***/ }),

/***/ 6272:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   prepare: () => (/* binding */ prepare)
/* harmony export */ });
/* harmony import */ var _files_fingerprint_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(9412);
/* harmony import */ var _providers_model_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(5111);
/* harmony import */ var _suite_context_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(8260);
/* harmony import */ var _suite_template_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(793);




async function prepare(config, site) {
    const { system, prompt, params } = config;
    const model = await (0,_providers_model_js__WEBPACK_IMPORTED_MODULE_1__/* .prepareModel */ .N)(config, site);
    const template = await (0,_suite_template_js__WEBPACK_IMPORTED_MODULE_2__/* .compileTemplate */ .G)({ system, prompt: prompt ?? "{{ input }}" }, site.place, [
        "input",
        "vars",
        "context",
    ]);
    const requestFor = ({ id, input, vars, context }) => {
        try {
            const filled = template.render({ input, vars, context });
            const first = filled.system === undefined ? [] : [{ role: "system", content: (0,_suite_context_js__WEBPACK_IMPORTED_MODULE_3__/* .promptText */ .Mv)(filled.system) }];
            return { messages: [...first, { role: "user", content: (0,_suite_context_js__WEBPACK_IMPORTED_MODULE_3__/* .promptText */ .Mv)(filled.prompt) }], params };
        }
        catch (error) {
            if (!(error instanceof _suite_template_js__WEBPACK_IMPORTED_MODULE_2__/* .MissingName */ .W))
                throw error;
            throw error.place.error(`case ${id} has no ${error.path}, which this template uses`, "Add it to the case.");
        }
    };
    return {
        record: { model: config.model, system, prompt, params },
        request: (subject) => (0,_files_fingerprint_js__WEBPACK_IMPORTED_MODULE_0__/* .fingerprint */ .R)([config.model, config.base_url, config.api, requestFor(subject), subject.toolResults]),
        async answer(subject) {
            const { text, stop, usage, model: served, system_fingerprint, } = await model.call(requestFor(subject), false);
            return { output: text, stop, usage, model: served, system_fingerprint };
        },
    };
}


/***/ })

};
