export const id = 8740;
export const ids = [8740];
export const modules = {

/***/ 8740:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   define: () => (/* binding */ define)
/* harmony export */ });
/* harmony import */ var _errors_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(7421);
/* harmony import */ var _files_run_file_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(5340);
/* harmony import */ var _gate_decide_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(5164);
/* harmony import */ var _gate_join_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(7312);
/* harmony import */ var _options_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(5337);
/* harmony import */ var _present_js__WEBPACK_IMPORTED_MODULE_5__ = __webpack_require__(7920);






const define = (command, host, exit) => {
    command
        .description("give the verdict from two stored runs, with no calls")
        .argument("<base>", "the baseline, or an earlier run")
        .argument("<head>", "the run to judge")
        .addHelpText("after", (0,_options_js__WEBPACK_IMPORTED_MODULE_4__/* .examples */ .K1)("noflip compare .noflip/baseline.json .noflip/run.json --markdown report.md"));
    (0,_present_js__WEBPACK_IMPORTED_MODULE_5__/* .addReportFlags */ .F)(command).action(async (baseFile, headFile, flags) => {
        const base = await (0,_files_run_file_js__WEBPACK_IMPORTED_MODULE_1__/* .readRun */ .cI)(host.cwd, baseFile);
        if (base.filter)
            throw new _errors_js__WEBPACK_IMPORTED_MODULE_0__/* .InputError */ .dz("a filtered run is never a baseline", "Record one with `noflip baseline`.", {
                file: baseFile,
            });
        const stored = await (0,_files_run_file_js__WEBPACK_IMPORTED_MODULE_1__/* .readRun */ .cI)(host.cwd, headFile);
        // A lone shard is a run with gaps.
        const head = stored.shard ? (0,_gate_join_js__WEBPACK_IMPORTED_MODULE_3__/* .join */ .f)([stored]).run : stored;
        exit(await (0,_present_js__WEBPACK_IMPORTED_MODULE_5__/* .present */ .E)((0,_gate_decide_js__WEBPACK_IMPORTED_MODULE_2__/* .decide */ .L)(base, asHead(head, base)), flags, host));
    });
};
/** Regraded answers say nothing about any baseline but the one that they came from. */
function asHead(run, base) {
    const own = run.baseline_id === base.id;
    const suites = run.suites.map((suite) => ({
        ...suite,
        cases: own ? suite.cases : suite.cases.map((record) => ({ ...record, regraded: undefined })),
    }));
    return { ...run, kind: "run", suites };
}


/***/ }),

/***/ 7920:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   E: () => (/* binding */ present),
/* harmony export */   F: () => (/* binding */ addReportFlags)
/* harmony export */ });
/* harmony import */ var _files_write_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(5431);
/* harmony import */ var _gate_comparison_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(7661);


function addReportFlags(command) {
    return command
        .option("--json", "print one JSON object, and nothing else, on stdout")
        .option("--junit <FILE>", "also write a JUnit report")
        .option("--markdown <FILE>", "also write a Markdown report")
        .option("--html <FILE>", "also write the comparison as one HTML file");
}
/** Shows a comparison in every form asked for, and gives its exit code. */
async function present(comparison, flags, host) {
    if (flags.json)
        host.stdout.write((await __webpack_require__.e(/* import() */ 4917).then(__webpack_require__.bind(__webpack_require__, 4917))).renderJson(comparison));
    else
        host.stdout.write((await __webpack_require__.e(/* import() */ 9983).then(__webpack_require__.bind(__webpack_require__, 9983))).renderTerminal(comparison, host));
    if (flags.junit)
        (0,_files_write_js__WEBPACK_IMPORTED_MODULE_0__/* .writeAtomically */ .v)(host.cwd, flags.junit, (await __webpack_require__.e(/* import() */ 5367).then(__webpack_require__.bind(__webpack_require__, 5367))).renderJunit(comparison));
    if (flags.markdown)
        (0,_files_write_js__WEBPACK_IMPORTED_MODULE_0__/* .writeAtomically */ .v)(host.cwd, flags.markdown, (await __webpack_require__.e(/* import() */ 4498).then(__webpack_require__.bind(__webpack_require__, 4498))).renderMarkdown(comparison));
    if (flags.html)
        (0,_files_write_js__WEBPACK_IMPORTED_MODULE_0__/* .writeAtomically */ .v)(host.cwd, flags.html, await (await __webpack_require__.e(/* import() */ 5758).then(__webpack_require__.bind(__webpack_require__, 5758))).renderHtml(comparison));
    return _gate_comparison_js__WEBPACK_IMPORTED_MODULE_1__/* .EXIT_CODES */ .a[comparison.verdict];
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


/***/ }),

/***/ 8533:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   $Q: () => (/* binding */ clip),
/* harmony export */   KN: () => (/* binding */ percent),
/* harmony export */   LS: () => (/* binding */ plural),
/* harmony export */   XT: () => (/* binding */ listSome),
/* harmony export */   e1: () => (/* binding */ asText)
/* harmony export */ });
/** A value as a target, a judge or a reader should see it: text unchanged, anything else as JSON. */
function asText(value) {
    return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
}
function clip(text, length) {
    if (text.length <= length)
        return text;
    return `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;
}
function plural(count, noun) {
    return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}
/** "a, b, c and 7 more" */
function listSome(items, most = 5) {
    const shown = items.slice(0, most).join(", ");
    return items.length > most ? `${shown} and ${items.length - most} more` : shown;
}
function percent(share) {
    return `${Number((share * 100).toFixed(1))}%`;
}


/***/ })

};
