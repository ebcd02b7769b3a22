export const id = 8355;
export const ids = [8355];
export const modules = {

/***/ 8355:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   define: () => (/* binding */ define),
/* harmony export */   merge: () => (/* binding */ merge)
/* harmony export */ });
/* harmony import */ var node_path__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(6760);
/* harmony import */ var _files_read_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(6506);
/* harmony import */ var _files_run_file_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(5340);
/* harmony import */ var _gate_decide_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(5164);
/* harmony import */ var _gate_join_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(7312);
/* harmony import */ var _evaluate_js__WEBPACK_IMPORTED_MODULE_5__ = __webpack_require__(1092);
/* harmony import */ var _options_js__WEBPACK_IMPORTED_MODULE_6__ = __webpack_require__(5337);
/* harmony import */ var _present_js__WEBPACK_IMPORTED_MODULE_7__ = __webpack_require__(7920);








const define = (command, host, exit) => {
    command
        .description("join shards into one run, and give its verdict")
        .argument("<runs...>", "the shards' files")
        .requiredOption("--out <FILE>", "where the whole run is stored")
        .addHelpText("after", (0,_options_js__WEBPACK_IMPORTED_MODULE_6__/* .examples */ .K1)("noflip merge shard-*.json --out .noflip/run.json"));
    (0,_present_js__WEBPACK_IMPORTED_MODULE_7__/* .addReportFlags */ .F)(command).action(async ([first, ...others], flags) => {
        const shards = await Promise.all([
            (0,_files_run_file_js__WEBPACK_IMPORTED_MODULE_2__/* .readRun */ .cI)(host.cwd, first),
            ...others.map((file) => (0,_files_run_file_js__WEBPACK_IMPORTED_MODULE_2__/* .readRun */ .cI)(host.cwd, file)),
        ]);
        exit(await (0,_present_js__WEBPACK_IMPORTED_MODULE_7__/* .present */ .E)(merge(shards, flags.out, host), flags, host));
    });
};
/** One verdict from all shards. A baseline with gaps never replaces a file, whose histories it would lose. */
function merge(shards, out, host) {
    const { run, baseline } = (0,_gate_join_js__WEBPACK_IMPORTED_MODULE_4__/* .join */ .f)(shards);
    const harmful = run.kind === "baseline" && run.gaps && (0,_files_read_js__WEBPACK_IMPORTED_MODULE_1__/* .isFile */ .fo)((0,node_path__WEBPACK_IMPORTED_MODULE_0__.resolve)(host.cwd, out));
    return harmful ? (0,_gate_decide_js__WEBPACK_IMPORTED_MODULE_3__/* .decide */ .L)(baseline, run) : (0,_evaluate_js__WEBPACK_IMPORTED_MODULE_5__/* .conclude */ .E)(baseline, run, out, host);
}


/***/ }),

/***/ 7312:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   f: () => (/* binding */ join)
/* harmony export */ });
/* harmony import */ var node_util__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(7975);
/* harmony import */ var _text_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(8533);
/* harmony import */ var _values_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(5628);



/** One run from its shards, with the baseline that they were gated against. What is amiss goes in `gaps`. */
function join(shards) {
    const [first = shards[0], ...others] = shards.toSorted((a, b) => (a.shard?.index ?? 1) - (b.shard?.index ?? 1));
    const gaps = [...(first.gaps ?? [])];
    const kept = [first];
    for (const shard of others) {
        const mismatch = mismatchOf(first, shard) ?? (kept.some((each) => indexOf(each) === indexOf(shard)) && "is given twice");
        if (mismatch)
            gaps.push(`shard ${indexOf(shard)} ${mismatch}`);
        else
            kept.push(shard);
    }
    const count = first.shard?.count ?? 1;
    const missing = Array.from({ length: count }, (_, at) => at + 1).filter((index) => !shards.some((each) => indexOf(each) === index));
    if (missing.length > 0)
        gaps.push(`shard ${(0,_text_js__WEBPACK_IMPORTED_MODULE_1__/* .listSome */ .XT)(missing.map(String))} of ${count} is missing`);
    const suites = joinSuites(kept);
    for (const { name, cases, size } of gaps.length > 0 || first.filter ? [] : suites) {
        const held = new Set(cases.map(({ id }) => id)).size;
        if (held !== size || cases.length !== size)
            gaps.push(`the shards hold ${held} of the ${size} cases of ${name}`);
    }
    const parts = kept.flatMap((shard) => shard.baseline_part ?? []);
    const warnings = [...new Set(kept.flatMap((shard) => shard.warnings ?? []))];
    const run = {
        ...first,
        shard: undefined,
        baseline_part: undefined,
        keyless: kept.find((shard) => shard.keyless)?.keyless,
        stopped: kept.find((shard) => shard.stopped)?.stopped,
        gaps: gaps.length > 0 ? gaps : undefined,
        warnings: warnings.length > 0 ? warnings : undefined,
        spend: joinSpend(kept.map((shard) => shard.spend)),
        suites,
    };
    return { run, baseline: parts[0] && { ...parts[0], suites: joinSuites(parts) } };
}
function indexOf(run) {
    return run.shard?.index ?? 1;
}
function mismatchOf(first, other) {
    const aspects = [
        ["command", (run) => [run.kind, run.paths, run.filter, run.trials]],
        ["number of shards", (run) => run.shard?.count],
        ["commit", (run) => run.commit],
        ["baseline", (run) => run.baseline_id],
        ["set of cases", (run) => run.suites.map(({ name, pin, version }) => [name, pin, version])],
        ["target", (run) => run.suites.map(({ target }) => target)],
    ];
    const differing = aspects.find(([, of]) => !(0,node_util__WEBPACK_IMPORTED_MODULE_0__.isDeepStrictEqual)(of(first), of(other)));
    return differing && `has another ${differing[0]} than shard ${indexOf(first)}`;
}
/** Every shard lists every suite, in the same order. Cases go back into the order of their files. */
function joinSuites(runs) {
    return (runs[0]?.suites ?? []).map((suite, index) => {
        const parts = runs.flatMap((run) => run.suites[index] ?? []);
        const cases = parts.flatMap((part) => part.cases);
        cases.sort((a, b) => Number(!!a.members) - Number(!!b.members) ||
            (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1));
        // An acceptance is spent only if the shard that ran its case spent it.
        const accepted = suite.accepted?.filter(({ id }) => parts.every((part) => part.accepted?.some((entry) => entry.id === id)));
        return { ...suite, accepted, cases };
    });
}
function joinSpend(all) {
    const total = (key) => (0,_values_js__WEBPACK_IMPORTED_MODULE_2__/* .sum */ .cz)(all.map((spend) => spend[key]));
    const duration_ms = Math.max(...all.map((spend) => spend.duration_ms));
    return {
        calls: total("calls"),
        cost_usd: total("cost_usd"),
        unpriced_calls: total("unpriced_calls"),
        duration_ms,
    };
}


/***/ })

};
