export const id = 9969;
export const ids = [9969];
export const modules = {

/***/ 9969:
/***/ ((__unused_webpack___webpack_module__, __unused_webpack___webpack_exports__, __webpack_require__) => {


// EXTERNAL MODULE: ./build/errors.js
var errors = __webpack_require__(7421);
// EXTERNAL MODULE: ./build/gate/comparison.js
var comparison = __webpack_require__(7661);
// EXTERNAL MODULE: ./build/report/inert.js
var inert = __webpack_require__(9071);
// EXTERNAL MODULE: ./build/runtime/secrets.js
var secrets = __webpack_require__(6638);
;// CONCATENATED MODULE: ./build/commands/crash.js




/** What to print for an error that ended a command, and the exit code. Never 1: nothing was shown to be broken. */
function explainCrash(error, { env }) {
    const safe = (text) => (0,inert/* inert */.t)(new secrets/* Secrets */.S(env).redact(text));
    if (error instanceof errors/* InputError */.dz)
        return { message: safe(`error: ${error.message}`), code: 2 };
    if (error instanceof errors/* Interrupted */.j$)
        return { message: error.message, code: comparison/* EXIT_CODES */.a.undecided };
    const detail = error instanceof Error ? (error.stack ?? error.message) : String(error);
    return {
        message: safe(`noflip met a bug of its own, and has no verdict. Please report this:\n${detail}`),
        code: comparison/* EXIT_CODES */.a.undecided,
    };
}

// EXTERNAL MODULE: ../../../work/main/node_modules/commander/esm.mjs
var esm = __webpack_require__(9289);
// EXTERNAL MODULE: ./build/version.js
var version = __webpack_require__(7056);
// EXTERNAL MODULE: ./build/commands/options.js
var options = __webpack_require__(5337);
;// CONCATENATED MODULE: ./build/commands/program.js




const COMMANDS = {
    init: () => __webpack_require__.e(/* import() */ 2589).then(__webpack_require__.bind(__webpack_require__, 2589)),
    validate: () => Promise.all(/* import() */[__webpack_require__.e(5827), __webpack_require__.e(9802), __webpack_require__.e(4577)]).then(__webpack_require__.bind(__webpack_require__, 4577)),
    baseline: () => Promise.all(/* import() */[__webpack_require__.e(5827), __webpack_require__.e(9802), __webpack_require__.e(5164), __webpack_require__.e(1611), __webpack_require__.e(7100)]).then(__webpack_require__.bind(__webpack_require__, 7100)),
    run: () => Promise.all(/* import() */[__webpack_require__.e(5827), __webpack_require__.e(9802), __webpack_require__.e(5164), __webpack_require__.e(1611), __webpack_require__.e(8022)]).then(__webpack_require__.bind(__webpack_require__, 8022)),
    report: () => __webpack_require__.e(/* import() */ 2301).then(__webpack_require__.bind(__webpack_require__, 2301)),
    accept: () => Promise.all(/* import() */[__webpack_require__.e(5827), __webpack_require__.e(8905), __webpack_require__.e(9802), __webpack_require__.e(5164), __webpack_require__.e(8559)]).then(__webpack_require__.bind(__webpack_require__, 8559)),
    compare: () => Promise.all(/* import() */[__webpack_require__.e(5164), __webpack_require__.e(8740)]).then(__webpack_require__.bind(__webpack_require__, 8740)),
    merge: () => Promise.all(/* import() */[__webpack_require__.e(5827), __webpack_require__.e(9802), __webpack_require__.e(5164), __webpack_require__.e(1611), __webpack_require__.e(8355)]).then(__webpack_require__.bind(__webpack_require__, 8355)),
    ci: () => __webpack_require__.e(/* import() */ 6359).then(__webpack_require__.bind(__webpack_require__, 6359)),
    review: () => __webpack_require__.e(/* import() */ 1891).then(__webpack_require__.bind(__webpack_require__, 1891)),
    calibrate: () => __webpack_require__.e(/* import() */ 8502).then(__webpack_require__.bind(__webpack_require__, 8502)),
    import: () => __webpack_require__.e(/* import() */ 414).then(__webpack_require__.bind(__webpack_require__, 414)),
};
/** Runs one command line, and gives its exit code. */
async function main(args, host) {
    const program = new esm/* Command */.uB("noflip")
        .description("Stops a pull request when it makes an LLM application worse.")
        .version(version/* VERSION */.x)
        .addHelpText("after", `${(0,options/* examples */.K1)("noflip init       write a suite and a workflow", "noflip baseline   on the base branch", "noflip run        after a change")}\n\nExit codes: 0 pass, 1 fail, 2 bad usage or input, 3 undecided.`)
        .configureOutput({
        writeOut: (text) => host.stdout.write(text),
        writeErr: (text) => host.stderr.write(text),
    })
        .showHelpAfterError("Add --help for the usage.")
        .exitOverride();
    let code = 0;
    try {
        // Only the command that was named is loaded; help and suggestions need them all.
        const all = Object.entries(COMMANDS);
        const named = all.filter(([name]) => name === args[0]);
        for (const [name, load] of named.length > 0 ? named : all) {
            (await load()).define(program.command(name), host, (given) => (code = given));
        }
        await program.parseAsync(args, { from: "user" });
        return code;
    }
    catch (error) {
        if (error instanceof esm/* CommanderError */.b7 && error.exitCode === 0)
            return 0;
        const crash = error instanceof esm/* CommanderError */.b7 ? { message: error.message, code: 2 } : explainCrash(error, host);
        if (!(error instanceof esm/* CommanderError */.b7))
            host.stderr.write(`${crash.message}\n`);
        if (args.includes("--json"))
            host.stdout.write(`${JSON.stringify({ error: crash.message })}\n`);
        return crash.code;
    }
}

;// CONCATENATED MODULE: ./build/host.js
function processHost() {
    const interruption = new AbortController();
    for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) {
        // A second signal does not wait. Exiting, rather than dying, lets the exit hooks stop child processes.
        process.on(name, () => (interruption.signal.aborted ? process.exit(3) : interruption.abort(name)));
    }
    // A reader that leaves early, such as `head`, must not change the exit code.
    for (const stream of [process.stdout, process.stderr])
        stream.on("error", () => { });
    const { env, stdout, stderr } = process;
    return { cwd: process.cwd(), env, stdout, stderr, signal: interruption.signal };
}

;// CONCATENATED MODULE: ./build/cli.js



const host = processHost();
// Node would exit 1 here, which means that a case broke.
process.on("uncaughtException", (error) => {
    const { message, code } = explainCrash(error, host);
    host.stderr.write(`${message}\n`);
    process.exit(code);
});
// If the event loop ever runs dry before there is a verdict, that must not read as a pass.
process.exitCode = 3;
void main(process.argv.slice(2), host).then((code) => {
    process.exitCode = code;
});


/***/ }),

/***/ 5337:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Af: () => (/* binding */ limitsOf),
/* harmony export */   K1: () => (/* binding */ examples),
/* harmony export */   mF: () => (/* binding */ readBaseline),
/* harmony export */   rD: () => (/* binding */ wholeNumber),
/* harmony export */   xT: () => (/* binding */ addCallFlags)
/* harmony export */ });
/* unused harmony exports parseShard, parseCost, parseDuration */
/* harmony import */ var node_path__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(6760);
/* harmony import */ var commander__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(9289);
/* harmony import */ var _files_read_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(6506);
/* harmony import */ var _files_run_file_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(5340);




function addCallFlags(command) {
    return command
        .option("--shard <I/N>", "take only this share of the cases; join the parts with `noflip merge`", parseShard)
        .option("--concurrency <N>", "the most calls in flight to one service (default: found by itself)", wholeNumber(1, 4096))
        .option("--max-calls <N>", "stop, undecided, rather than make more calls", wholeNumber(0, Number.MAX_SAFE_INTEGER))
        .option("--max-cost <USD>", "stop, undecided, rather than spend more", parseCost)
        .option("--deadline <TIME>", "stop, undecided, after this long, such as 90s or 10m", parseDuration)
        .option("--resume", "keep the finished trials of an interrupted run");
}
function limitsOf({ concurrency, maxCalls, maxCost, deadline }) {
    return { concurrency, maxCalls, maxCostUsd: maxCost, deadlineMs: deadline };
}
function examples(...lines) {
    return `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;
}
/** A file that was named must be there. The default one may be missing, but not damaged. */
async function readBaseline(host, named, fallback) {
    if (named === undefined && !(0,_files_read_js__WEBPACK_IMPORTED_MODULE_2__/* .isFile */ .fo)((0,node_path__WEBPACK_IMPORTED_MODULE_0__.resolve)(host.cwd, fallback)))
        return undefined;
    return (0,_files_run_file_js__WEBPACK_IMPORTED_MODULE_3__/* .readRun */ .cI)(host.cwd, named ?? fallback);
}
function wholeNumber(least, most) {
    return (text) => {
        if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most)
            return Number(text);
        throw new commander__WEBPACK_IMPORTED_MODULE_1__/* .InvalidArgumentError */ .Di(`Give a whole number from ${least}${most < Number.MAX_SAFE_INTEGER ? ` to ${most}` : " up"}.`);
    };
}
function parseShard(text) {
    const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text.trim())?.slice(1).map(Number) ?? [];
    if (index >= 1 && index <= count && count <= 1000)
        return { index, count };
    throw new commander__WEBPACK_IMPORTED_MODULE_1__/* .InvalidArgumentError */ .Di("Give it like 2/4, counting from 1, with at most 1000 shards.");
}
function parseCost(text) {
    if (/^\$?(\d+\.?\d*|\.\d+)$/.test(text))
        return Number(text.replace("$", ""));
    throw new commander__WEBPACK_IMPORTED_MODULE_1__/* .InvalidArgumentError */ .Di("Give US dollars, such as 2.50.");
}
/** In milliseconds. A bare number is seconds. */
function parseDuration(text) {
    const [, amount, unit = "s"] = /^(\d+(?:\.\d+)?) ?(ms|s|m|h)?$/.exec(text) ?? [];
    const ms = Number(amount) * ({ ms: 1, m: 60_000, h: 3_600_000 }[unit] ?? 1000);
    if (ms > 0 && ms <= 86_400_000)
        return ms;
    throw new commander__WEBPACK_IMPORTED_MODULE_1__/* .InvalidArgumentError */ .Di("Give it like 90s, 10m or 1h, up to 24h.");
}


/***/ }),

/***/ 7421:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   $N: () => (/* binding */ codeOf),
/* harmony export */   ZD: () => (/* binding */ showLocation),
/* harmony export */   bD: () => (/* binding */ messageOf),
/* harmony export */   dz: () => (/* binding */ InputError),
/* harmony export */   j$: () => (/* binding */ Interrupted)
/* harmony export */ });
/** A mistake in usage, configuration or an input file. It exits 2 and is shown without a stack. */
class InputError extends Error {
    problem;
    remedy;
    location;
    constructor(problem, remedy, location) {
        super(`${location ? `${showLocation(location)}: ` : ""}${problem}\n  ${remedy}`);
        this.problem = problem;
        this.remedy = remedy;
        this.location = location;
    }
}
/** The run was interrupted by a signal. Nothing is stored but the journal, so the previous baseline stands. */
class Interrupted extends Error {
}
function showLocation({ file, line }) {
    return line === undefined ? file : `${file}:${line}`;
}
function messageOf(error) {
    return error instanceof Error ? error.message : String(error);
}
/** The system's code for an error, such as `ENOENT`, wherever in its chain of causes it is. */
function codeOf(error) {
    if (typeof error !== "object" || error === null)
        return undefined;
    const { code, cause } = error;
    return typeof code === "string" ? code : codeOf(cause);
}


/***/ }),

/***/ 6506:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   fo: () => (/* binding */ isFile),
/* harmony export */   gZ: () => (/* binding */ MAX_FILE_BYTES),
/* harmony export */   iZ: () => (/* binding */ relativePath),
/* harmony export */   io: () => (/* binding */ readBytes),
/* harmony export */   yR: () => (/* binding */ readText)
/* harmony export */ });
/* harmony import */ var node_fs__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(3024);
/* harmony import */ var node_path__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(6760);
/* harmony import */ var _exodus_bytes_encoding_lite_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(5141);
/* harmony import */ var _errors_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(7421);




/** Just under the longest string that V8 can hold. */
const MAX_FILE_BYTES = 500 * 2 ** 20;
/** A path as runs and messages give it: relative to the working folder, with forward slashes. */
function relativePath(cwd, path) {
    return (0,node_path__WEBPACK_IMPORTED_MODULE_1__.relative)(cwd, (0,node_path__WEBPACK_IMPORTED_MODULE_1__.resolve)(cwd, path)).split(node_path__WEBPACK_IMPORTED_MODULE_1__.sep).join("/") || ".";
}
function isFile(path) {
    try {
        return (0,node_fs__WEBPACK_IMPORTED_MODULE_0__.statSync)(path).isFile();
    }
    catch {
        return false;
    }
}
/** `from` is the place that named the file, which is what a reader has to mend when the file is missing. */
function readBytes(cwd, file, from) {
    const path = (0,node_path__WEBPACK_IMPORTED_MODULE_1__.resolve)(cwd, file);
    try {
        if ((0,node_fs__WEBPACK_IMPORTED_MODULE_0__.statSync)(path).size <= MAX_FILE_BYTES)
            return (0,node_fs__WEBPACK_IMPORTED_MODULE_0__.readFileSync)(path);
    }
    catch (error) {
        const why = { ENOENT: "it does not exist", EISDIR: "it is a folder" }[(0,_errors_js__WEBPACK_IMPORTED_MODULE_2__/* .codeOf */ .$N)(error) ?? ""];
        throw new _errors_js__WEBPACK_IMPORTED_MODULE_2__/* .InputError */ .dz(`cannot read ${file}: ${why ?? (0,_errors_js__WEBPACK_IMPORTED_MODULE_2__/* .messageOf */ .bD)(error)}`, "Check the path.", from);
    }
    throw new _errors_js__WEBPACK_IMPORTED_MODULE_2__/* .InputError */ .dz(`${file} is larger than the limit of 500 MiB`, "Split it into smaller files.", from);
}
/** Line ends become `\n`, so that a Windows checkout has the same prompts and fingerprints as any other. */
function readText(cwd, file, from) {
    const bytes = readBytes(cwd, file, from);
    try {
        return new TextDecoder((0,_exodus_bytes_encoding_lite_js__WEBPACK_IMPORTED_MODULE_3__/* .getBOMEncoding */ .s)(bytes) ?? "utf-8", { fatal: true })
            .decode(bytes)
            .replace(/\r\n?/g, "\n");
    }
    catch {
        const line = bytes.toString().split("\uFFFD", 1).join("").split("\n").length;
        throw new _errors_js__WEBPACK_IMPORTED_MODULE_2__/* .InputError */ .dz("this is not UTF-8 text", "Save the file with the encoding UTF-8.", { file, line });
    }
}


/***/ }),

/***/ 5340:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   M5: () => (/* binding */ DEFAULT_RUN),
/* harmony export */   Mz: () => (/* binding */ DEFAULT_BASELINE),
/* harmony export */   bp: () => (/* binding */ writeRun),
/* harmony export */   cI: () => (/* binding */ readRun)
/* harmony export */ });
/* unused harmony export parseRun */
/* harmony import */ var _errors_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(7421);
/* harmony import */ var _record_run_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(5741);
/* harmony import */ var _values_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(5628);
/* harmony import */ var _read_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(6506);
/* harmony import */ var _write_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(5431);





const DEFAULT_BASELINE = ".noflip/baseline.json";
const DEFAULT_RUN = ".noflip/run.json";
function readRun(cwd, file) {
    return parseRun((0,_read_js__WEBPACK_IMPORTED_MODULE_1__/* .readBytes */ .io)(cwd, file).toString(), file);
}
/** Refuses whatever is not a whole run: a damaged baseline must never read as "no regressions". */
async function parseRun(text, file) {
    const refuse = (problem, remedy = "Record it again, or restore the file.") => new _errors_js__WEBPACK_IMPORTED_MODULE_0__/* .InputError */ .dz(problem, remedy, { file });
    const run = (0,_values_js__WEBPACK_IMPORTED_MODULE_3__/* .parseJson */ .qF)(text);
    if (!(0,_values_js__WEBPACK_IMPORTED_MODULE_3__/* .isFields */ .Ce)(run))
        throw refuse("this is not a stored run: its JSON is damaged or cut short");
    if (typeof run.format === "number" && run.format > _record_run_js__WEBPACK_IMPORTED_MODULE_4__/* .FORMAT */ .u) {
        throw refuse(`this run has format ${run.format}, and this release reads up to ${_record_run_js__WEBPACK_IMPORTED_MODULE_4__/* .FORMAT */ .u}`, "Upgrade noflip.");
    }
    const { validateRun } = await __webpack_require__.e(/* import() */ 9297).then(__webpack_require__.bind(__webpack_require__, 9297));
    if (!validateRun(run)) {
        const [error] = validateRun.errors ?? [];
        throw refuse(`this is not a whole stored run: ${error?.instancePath || "it"} ${error?.message}`);
    }
    const partial = run.shard || run.filter || run.gaps;
    for (const { name, size, cases } of partial ? [] : run.suites) {
        const held = new Set(cases.map(({ id }) => id)).size;
        if (held !== size || cases.length !== size)
            throw refuse(`suite ${name} holds ${held} of its ${size} cases`);
    }
    return run;
}
function writeRun(cwd, file, run) {
    (0,_write_js__WEBPACK_IMPORTED_MODULE_2__/* .writeAtomically */ .v)(cwd, file, readable(pieces(run)));
}
/** One JSON document, written in pieces so that a large run is never in memory twice. */
function* pieces({ suites, ...run }) {
    const batch = 500;
    yield `${JSON.stringify(run).slice(0, -1)},"suites":[`;
    for (const [index, { cases, ...suite }] of suites.entries()) {
        yield `${index ? "," : ""}\n${JSON.stringify(suite).slice(0, -1)},"cases":[`;
        for (let start = 0; start < cases.length; start += batch) {
            yield `${start ? "," : ""}\n${JSON.stringify(cases.slice(start, start + batch)).slice(1, -1)}`;
        }
        yield "]}";
    }
    yield "]}\n";
}
/** A file that could not be read back must not replace one that can. */
function* readable(all) {
    let bytes = 0;
    for (const piece of all) {
        bytes += Buffer.byteLength(piece);
        if (bytes > _read_js__WEBPACK_IMPORTED_MODULE_1__/* .MAX_FILE_BYTES */ .gZ)
            throw new Error("the run passes the limit of 500 MiB; lower gate.history or split the suites");
        yield piece;
    }
}


/***/ }),

/***/ 5431:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   o: () => (/* binding */ writeError),
/* harmony export */   v: () => (/* binding */ writeAtomically)
/* harmony export */ });
/* harmony import */ var node_fs__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(3024);
/* harmony import */ var node_path__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(6760);
/* harmony import */ var _errors_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(7421);



/**
 * Leaves either the whole new file or the old one. The usual packages for this ignore a short write, which
 * is how a full disk first shows itself.
 */
function writeAtomically(cwd, file, content) {
    const pieces = typeof content === "string" ? [content] : content;
    try {
        const path = (0,node_path__WEBPACK_IMPORTED_MODULE_1__.resolve)(cwd, file);
        const existing = node_fs__WEBPACK_IMPORTED_MODULE_0__.statSync(path, { throwIfNoEntry: false });
        // A device or a pipe, such as /dev/stdout, must be written to and never replaced.
        if (existing && !existing.isFile())
            writePieces(path, pieces, false);
        else
            replace(existing ? node_fs__WEBPACK_IMPORTED_MODULE_0__.realpathSync(path) : path, pieces);
    }
    catch (error) {
        throw writeError(file, error);
    }
}
function writeError(file, error) {
    const remedy = (0,_errors_js__WEBPACK_IMPORTED_MODULE_2__/* .codeOf */ .$N)(error) === "ENOSPC" ? "Free some disk space." : "Name a file that can be written.";
    return new _errors_js__WEBPACK_IMPORTED_MODULE_2__/* .InputError */ .dz(`cannot write ${file}: ${(0,_errors_js__WEBPACK_IMPORTED_MODULE_2__/* .messageOf */ .bD)(error)}`, `${remedy} Any earlier file is unchanged.`);
}
function replace(path, pieces) {
    node_fs__WEBPACK_IMPORTED_MODULE_0__.mkdirSync((0,node_path__WEBPACK_IMPORTED_MODULE_1__.dirname)(path), { recursive: true });
    const draft = `${path}.${process.pid}.tmp`;
    try {
        writePieces(draft, pieces, true);
        node_fs__WEBPACK_IMPORTED_MODULE_0__.renameSync(draft, path);
    }
    finally {
        node_fs__WEBPACK_IMPORTED_MODULE_0__.rmSync(draft, { force: true });
    }
}
function writePieces(path, pieces, sync) {
    const descriptor = node_fs__WEBPACK_IMPORTED_MODULE_0__.openSync(path, "w");
    try {
        for (const piece of pieces)
            node_fs__WEBPACK_IMPORTED_MODULE_0__.writeFileSync(descriptor, piece);
        if (sync)
            node_fs__WEBPACK_IMPORTED_MODULE_0__.fsyncSync(descriptor);
    }
    finally {
        node_fs__WEBPACK_IMPORTED_MODULE_0__.closeSync(descriptor);
    }
}


/***/ }),

/***/ 7661:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   a: () => (/* binding */ EXIT_CODES)
/* harmony export */ });
const EXIT_CODES = { pass: 0, fail: 1, undecided: 3 };


/***/ }),

/***/ 5741:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   u: () => (/* binding */ FORMAT)
/* harmony export */ });
const FORMAT = 1;


/***/ }),

/***/ 9071:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   t: () => (/* binding */ inert)
/* harmony export */ });
/**
 * Text that a terminal or a CI log will only show. GitHub's runner obeys `::command::` at the start of a line
 * and `##[command]` anywhere in one, and a terminal obeys control characters.
 */
function inert(text) {
    return text
        .replace(/[^\P{Cc}\n\t]/gu, "\uFFFD")
        .replace(/^(\s*):(?=:)/gm, "$1:\u200B")
        .replace(/##(?=(vso)?\[)/g, "#\u200B#");
}


/***/ }),

/***/ 6638:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   S: () => (/* binding */ Secrets)
/* harmony export */ });
/* harmony import */ var _values_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(5628);

const SECRET_NAME = /(^|[_-])(API_?KEY|KEY|TOKEN|SECRET|PASSWORD|PASSWD|PASS|CREDENTIALS?|AUTH|PAT)$|SECRET|_KEY_/i;
/** Anything shorter would mask ordinary words, and is a placeholder rather than a credential. */
const SHORTEST = { named: 8, given: 6 };
/** Keeps credentials out of everything that is stored or shown. Graders still see an answer as it came. */
class Secrets {
    forms = new Set();
    pattern;
    constructor(env) {
        for (const [name, value = ""] of Object.entries(env)) {
            if (SECRET_NAME.test(name) && value.length >= SHORTEST.named)
                this.add(value);
            this.add(/^[a-z][\w+.-]*:\/\/[^/@\s]*:([^/@\s]+)@/i.exec(value)?.[1]);
        }
    }
    /** Also covers the forms in which servers echo a value: inside JSON, inside a URL, in base64. */
    add(value) {
        const secret = value?.trim();
        if (!secret || secret.length < SHORTEST.given || this.forms.has(secret))
            return;
        const base64 = Buffer.from(secret).toString("base64").replace(/=+$/, "");
        const json = JSON.stringify(secret).slice(1, -1);
        for (const form of [secret, json, json.replaceAll("/", "\\/"), encodeURIComponent(secret), base64])
            this.forms.add(form);
        const longestFirst = [...this.forms].sort((a, b) => b.length - a.length);
        this.pattern = new RegExp(longestFirst.map((form) => form.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|"), "g");
    }
    /** The value with every secret masked, in text at any depth. */
    redact(value) {
        return this.pattern && this.holdsSecret(value, this.pattern)
            ? this.masked(value, this.pattern)
            : value;
    }
    holdsSecret(value, pattern) {
        if (typeof value === "string")
            return value.search(pattern) >= 0;
        if (typeof value !== "object" || value === null)
            return false;
        return Object.entries(value).some(([key, item]) => this.holdsSecret(key, pattern) || this.holdsSecret(item, pattern));
    }
    masked(value, pattern) {
        if (typeof value === "string")
            return value.replace(pattern, "[secret]");
        if (Array.isArray(value))
            return value.map((item) => this.masked(item, pattern));
        if (!(0,_values_js__WEBPACK_IMPORTED_MODULE_0__/* .isFields */ .Ce)(value))
            return value;
        return Object.fromEntries(Object.entries(value).map((entry) => this.masked(entry, pattern)));
    }
}


/***/ }),

/***/ 5628:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Ce: () => (/* binding */ isFields),
/* harmony export */   LG: () => (/* binding */ mapValues),
/* harmony export */   Oo: () => (/* binding */ once),
/* harmony export */   c3: () => (/* binding */ listOf),
/* harmony export */   cz: () => (/* binding */ sum),
/* harmony export */   fK: () => (/* binding */ valueAt),
/* harmony export */   kY: () => (/* binding */ remember),
/* harmony export */   qF: () => (/* binding */ parseJson)
/* harmony export */ });
/* unused harmony export hasSubset */
function isFields(value) {
    return typeof value === "object" && value !== null && !Array.isArray(value);
}
function listOf(value) {
    if (value === undefined)
        return [];
    return Array.isArray(value) ? value : [value];
}
function mapValues(fields, change) {
    return Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, change(value, key)]));
}
/** Follows own keys only, so that `vars.constructor` is as missing as any other name. */
function valueAt(root, keys) {
    let value = root;
    for (const key of keys) {
        if (typeof value !== "object" || value === null || !Object.hasOwn(value, key))
            return undefined;
        value = value[key];
    }
    return value;
}
/** The parsed value, or `undefined` when the text is not JSON. */
function parseJson(text) {
    try {
        return JSON.parse(text);
    }
    catch {
        return undefined;
    }
}
/** Whether `actual` has all that `wanted` has. Objects may hold more keys; lists match item by item. */
function hasSubset(actual, wanted) {
    if (Array.isArray(wanted)) {
        return (Array.isArray(actual) &&
            actual.length === wanted.length &&
            wanted.every((item, index) => hasSubset(actual[index], item)));
    }
    if (!isFields(wanted))
        return actual === wanted;
    return (isFields(actual) && Object.entries(wanted).every(([key, item]) => hasSubset(valueAt(actual, [key]), item)));
}
function sum(numbers) {
    return numbers.reduce((total, number) => total + number, 0);
}
/** The value under `key`, made and kept on first use. */
function remember(cache, key, make) {
    if (!cache.has(key))
        cache.set(key, make());
    return cache.get(key);
}
/** A function that computes its value on the first call only. */
function once(make) {
    let kept;
    return () => (kept ??= { value: make() }).value;
}


/***/ }),

/***/ 7056:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   x: () => (/* binding */ VERSION)
/* harmony export */ });
/** The same as in package.json, which the bundle cannot read once it is copied elsewhere. */
const VERSION = "0.1.0";


/***/ })

};
