export const id = 7119;
export const ids = [7119];
export const modules = {

/***/ 7119:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  compileRegex: () => (/* binding */ compileRegex),
  prepare: () => (/* binding */ prepare)
});

// EXTERNAL MODULE: ./build/errors.js
var errors = __webpack_require__(7421);
// EXTERNAL MODULE: external "node:vm"
var external_node_vm_ = __webpack_require__(714);
// EXTERNAL MODULE: ./build/values.js
var values = __webpack_require__(5628);
// EXTERNAL MODULE: ./build/runtime/faults.js
var faults = __webpack_require__(7814);
;// CONCATENATED MODULE: ./build/runtime/bounded.js




const LIMIT_MS = 1000;
/** A batch takes no new job after this long, so a job that is cut off has had the whole limit to itself. */
const BATCH_MS = 100;
/** After this many time-outs an owner's jobs are refused, or a thousand cases would take a thousand seconds. */
const STRIKES = 3;
let jobs = [];
const strikes = new WeakMap();
const sandbox = (0,values/* once */.Oo)(() => ({ context: (0,external_node_vm_.createContext)({ batch: () => { } }), script: new external_node_vm_.Script("batch()") }));
/**
 * Runs synchronous work that a user's regular expression could keep busy for ever, and throws a TrialError
 * past the limit. Only `vm` can interrupt a match, and each use of it starts a thread, so jobs run in batches.
 */
function bounded(owner, run) {
    return new Promise((resolve, reject) => {
        if (jobs.push({ owner, run, resolve, reject }) === 1)
            setImmediate(flush);
    });
}
function flush() {
    const due = jobs;
    jobs = [];
    const { context, script } = sandbox();
    let next = 0;
    context.batch = () => {
        const end = performance.now() + BATCH_MS;
        for (let job = due[next]; job && performance.now() < end; job = due[++next])
            settle(job);
    };
    while (next < due.length) {
        try {
            script.runInContext(context, { timeout: LIMIT_MS + BATCH_MS });
        }
        catch (error) {
            const job = due[next++];
            if (job)
                strikes.set(job.owner, (strikes.get(job.owner) ?? 0) + 1);
            job?.reject((0,errors/* codeOf */.$N)(error) === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? tooSlow() : error);
        }
    }
}
function settle(job) {
    try {
        if ((strikes.get(job.owner) ?? 0) >= STRIKES)
            throw tooSlow();
        job.resolve(job.run());
    }
    catch (error) {
        job.reject(error);
    }
}
function tooSlow() {
    return new faults/* TrialError */.ZD(`passed its time limit of ${LIMIT_MS} ms; look for nested repeats in a pattern, such as (a+)+`);
}

;// CONCATENATED MODULE: ./build/graders/regex.js


function prepare({ pattern, flags = "" }, site) {
    // `g` and `y` would make a match depend on the one before it.
    const regex = compileRegex(pattern, flags.replace(/[gy]/g, ""), site.place.at("pattern"));
    return {
        async grade({ text }) {
            const match = await bounded(regex, () => regex.exec(text));
            return match
                ? { status: "pass", reason: `${regex} matches "${match[0]}"` }
                : { status: "fail", reason: `${regex} does not match`, expected: `a match for ${regex}` };
        },
    };
}
function compileRegex(pattern, flags, place) {
    try {
        return new RegExp(pattern, flags);
    }
    catch (error) {
        throw place.error((0,errors/* messageOf */.bD)(error), "Patterns are JavaScript regular expressions.");
    }
}


/***/ })

};
