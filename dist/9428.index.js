export const id = 9428;
export const ids = [9428];
export const modules = {

/***/ 9428:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  prepare: () => (/* binding */ prepare)
});

// EXTERNAL MODULE: external "node:child_process"
var external_node_child_process_ = __webpack_require__(1421);
// EXTERNAL MODULE: ./build/errors.js
var errors = __webpack_require__(7421);
// EXTERNAL MODULE: ./build/runtime/faults.js
var faults = __webpack_require__(7814);
;// CONCATENATED MODULE: ./build/runtime/processes.js



const MAX_REPLY_BYTES = 8 * 2 ** 20;
/** EX_TEMPFAIL: the program says that the fault is not its own. */
const TEMPORARY_EXIT = 75;
const STDERR_KEPT = 1500;
const running = new Set();
process.on("exit", () => {
    for (const child of running)
        child.kill();
});
/** Starts a program in a process group of its own, so that nothing it starts is left behind. */
function startProcess({ argv: [command = "", ...args], cwd, env }) {
    const windows = process.platform === "win32";
    const spawned = (0,external_node_child_process_.spawn)(command, args, { cwd, env, detached: !windows, windowsHide: true });
    let stderr = "";
    spawned.stderr.setEncoding("utf8").on("data", (text) => {
        stderr = lastLines(stderr + text);
    });
    // A program is free not to read its input.
    spawned.stdin.on("error", () => { });
    const kill = () => {
        if (!running.delete(child) || spawned.pid === undefined)
            return;
        try {
            if (windows)
                (0,external_node_child_process_.spawnSync)("taskkill", ["/pid", String(spawned.pid), "/t", "/f"]);
            else
                process.kill(-spawned.pid, "SIGKILL");
        }
        catch {
            // The whole group has already gone.
        }
    };
    const ended = new Promise((resolve) => {
        spawned.on("error", (error) => resolve(startError(command, error)));
        spawned.on("close", (code, signal) => resolve(exitError(code, signal, stderr.trim())));
        spawned.on("exit", () => {
            kill();
            // Something that left the group may still hold the pipes open.
            setTimeout(() => [spawned.stdout, spawned.stderr].map((pipe) => pipe.destroy()), 2000).unref();
        });
    });
    const child = { process: spawned, ended, kill };
    running.add(child);
    return child;
}
/** Runs a program to its end and gives its stdout. When `signal` aborts, it is stopped and the reason is thrown. */
async function runProcess(program, stdin, signal) {
    const child = startProcess(program);
    signal.addEventListener("abort", () => child.kill());
    const chunks = [];
    let bytes = 0;
    child.process.stdout.on("data", (chunk) => {
        bytes += chunk.length;
        if (bytes > MAX_REPLY_BYTES)
            child.kill();
        else
            chunks.push(chunk);
    });
    child.process.stdin.end(stdin);
    const error = await child.ended;
    signal.throwIfAborted();
    if (bytes > MAX_REPLY_BYTES)
        throw floodFailure();
    if (error)
        throw error;
    return Buffer.concat(chunks).toString();
}
function floodFailure() {
    return new faults/* TargetFailure */.cY(`wrote more than the limit of ${MAX_REPLY_BYTES / 2 ** 20} MiB for one reply`);
}
/** Cuts between words, so that half a secret cannot slip past redaction. */
function lastLines(text) {
    return text.length > STDERR_KEPT ? text.slice(-STDERR_KEPT).replace(/^\S*/, "…") : text;
}
function startError(command, error) {
    const why = { ENOENT: "there is no such program", EACCES: "it is not executable" }[(0,errors/* codeOf */.$N)(error) ?? ""];
    return why
        ? new faults/* TrialError */.ZD(`cannot start ${command}: ${why}`)
        : new faults/* TransientError */.N_(`cannot start ${command}: ${error.message}`, { tries: 4 });
}
function exitError(code, signal, stderr) {
    if (code === 0)
        return undefined;
    const message = `${signal ? `was killed by ${signal}` : `exited with code ${code}`}${stderr ? `: ${stderr}` : ""}`;
    return code === TEMPORARY_EXIT ? new faults/* TransientError */.N_(message, { tries: 4 }) : new faults/* TargetFailure */.cY(message);
}

;// CONCATENATED MODULE: ./build/targets/target.js
function requestOf({ id, input, vars, context }, trial) {
    return { id, input, vars, context, trial };
}

;// CONCATENATED MODULE: ./build/targets/command.js


function prepare({ command, timeout_ms = 60_000 }, site) {
    const { calls, env } = site.runtime;
    site.pinArguments(command);
    return {
        record: { settings: { command } },
        answer: (subject, trial) => calls.make({
            service: { key: "programs", start: 8, most: 8 },
            owner: "target",
            timeoutMs: timeout_ms,
            async attempt(signal) {
                const started = performance.now();
                const stdin = `${JSON.stringify(requestOf(subject, trial))}\n`;
                const stdout = await runProcess({ argv: command, cwd: site.folder, env }, stdin, signal);
                return {
                    output: stdout.replace(/\r?\n$/, ""),
                    usage: { latency_ms: Math.round(performance.now() - started) },
                };
            },
        }),
    };
}


/***/ })

};
