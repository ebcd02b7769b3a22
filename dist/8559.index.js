export const id = 8559;
export const ids = [8559];
export const modules = {

/***/ 8559:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   define: () => (/* binding */ define)
/* harmony export */ });
/* harmony import */ var node_path__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(6760);
/* harmony import */ var yaml__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(8905);
/* harmony import */ var _errors_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(7421);
/* harmony import */ var _files_read_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(6506);
/* harmony import */ var _files_run_file_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(5340);
/* harmony import */ var _files_write_js__WEBPACK_IMPORTED_MODULE_5__ = __webpack_require__(5431);
/* harmony import */ var _gate_decide_js__WEBPACK_IMPORTED_MODULE_6__ = __webpack_require__(5164);
/* harmony import */ var _report_inert_js__WEBPACK_IMPORTED_MODULE_13__ = __webpack_require__(9071);
/* harmony import */ var _report_progress_js__WEBPACK_IMPORTED_MODULE_15__ = __webpack_require__(8448);
/* harmony import */ var _runtime_runtime_js__WEBPACK_IMPORTED_MODULE_7__ = __webpack_require__(9918);
/* harmony import */ var _suite_accepted_js__WEBPACK_IMPORTED_MODULE_8__ = __webpack_require__(5406);
/* harmony import */ var _suite_load_js__WEBPACK_IMPORTED_MODULE_9__ = __webpack_require__(5370);
/* harmony import */ var _suite_suggest_js__WEBPACK_IMPORTED_MODULE_10__ = __webpack_require__(3737);
/* harmony import */ var _text_js__WEBPACK_IMPORTED_MODULE_14__ = __webpack_require__(8533);
/* harmony import */ var _values_js__WEBPACK_IMPORTED_MODULE_12__ = __webpack_require__(5628);
/* harmony import */ var _options_js__WEBPACK_IMPORTED_MODULE_11__ = __webpack_require__(5337);
















const define = (command, host) => {
    command
        .description("accept regressions, by writing them into accepted.yaml for review")
        .argument("[cases...]", "case ids, as ID or SUITE/ID")
        .requiredOption("--reason <TEXT>", "why the change is acceptable")
        .option("--all", "every case that regressed or slid in the last run, or is broken in the baseline")
        .option("--suite <NAME>", "only in this suite")
        .option("--run <FILE>", `the run that --all reads (default: ${_files_run_file_js__WEBPACK_IMPORTED_MODULE_4__/* .DEFAULT_RUN */ .M5})`)
        .option("--baseline <FILE>", `its baseline (default: ${_files_run_file_js__WEBPACK_IMPORTED_MODULE_4__/* .DEFAULT_BASELINE */ .Mz})`)
        .addHelpText("after", (0,_options_js__WEBPACK_IMPORTED_MODULE_11__/* .examples */ .K1)('noflip accept billing-017 --reason "The basic plan is withdrawn"', 'noflip accept --all --reason "New tone of voice"'))
        .action(async (ids, flags) => {
        const reason = flags.reason.trim();
        if (reason === "")
            throw new _errors_js__WEBPACK_IMPORTED_MODULE_2__/* .InputError */ .dz("the reason is empty", "Say why the change is acceptable: a reviewer will read it.");
        if (Boolean(flags.all) === ids.length > 0)
            throw new _errors_js__WEBPACK_IMPORTED_MODULE_2__/* .InputError */ .dz("name cases, or give --all", "Use one of the two.");
        const baseline = await (0,_options_js__WEBPACK_IMPORTED_MODULE_11__/* .readBaseline */ .mF)(host, flags.baseline, _files_run_file_js__WEBPACK_IMPORTED_MODULE_4__/* .DEFAULT_BASELINE */ .Mz);
        const run = await (0,_options_js__WEBPACK_IMPORTED_MODULE_11__/* .readBaseline */ .mF)(host, flags.run, _files_run_file_js__WEBPACK_IMPORTED_MODULE_4__/* .DEFAULT_RUN */ .M5);
        const choices = flags.all
            ? failing(baseline, run, flags.suite)
            : await named(ids, run, flags.suite, host);
        refuseSpent(choices, reason, baseline);
        const byFile = new Map();
        for (const { file, id } of choices)
            (0,_values_js__WEBPACK_IMPORTED_MODULE_12__/* .remember */ .kY)(byFile, file, () => []).push(id);
        for (const [file, cases] of byFile) {
            await append(host, file, cases, reason);
            host.stdout.write((0,_report_inert_js__WEBPACK_IMPORTED_MODULE_13__/* .inert */ .t)(`Accepted ${(0,_text_js__WEBPACK_IMPORTED_MODULE_14__/* .listSome */ .XT)(cases)} in ${(0,_suite_accepted_js__WEBPACK_IMPORTED_MODULE_8__/* .acceptedFileOf */ .V)(file)}. Commit it with the change.\n`));
        }
    });
};
function failing(baseline, run, only) {
    // A run that was gated against an older baseline says nothing about today.
    const current = run && baseline && run.created_at >= baseline.created_at ? (0,_gate_decide_js__WEBPACK_IMPORTED_MODULE_6__/* .decide */ .L)(baseline, run) : undefined;
    const regressed = current ? regressedIn(current) : [];
    const broken = (baseline?.suites ?? []).flatMap(({ name, file, cases }) => cases.flatMap(({ id, broken }) => (broken ? { suite: name, file, id } : [])));
    const choices = (regressed.length > 0 ? regressed : broken).filter(({ suite }) => only === undefined || suite === only);
    if (choices.length > 0)
        return choices;
    throw new _errors_js__WEBPACK_IMPORTED_MODULE_2__/* .InputError */ .dz("there is nothing to accept: no stored run shows a regression", "Run `noflip run` first, or name the cases.");
}
function regressedIn({ suites }) {
    return suites.flatMap(({ name, head, cases, slide }) => {
        const ids = [
            ...cases.filter(({ change }) => change === "regressed").map(({ id }) => id),
            ...(slide?.cases ?? []),
        ];
        return head ? ids.map((id) => ({ suite: name, file: head.file, id })) : [];
    });
}
async function named(ids, run, only, host) {
    const runtime = new _runtime_runtime_js__WEBPACK_IMPORTED_MODULE_7__/* .Runtime */ .v(host, (0,_report_progress_js__WEBPACK_IMPORTED_MODULE_15__/* .createProgress */ .m)(host));
    const suites = await (0,_suite_load_js__WEBPACK_IMPORTED_MODULE_9__/* .loadSuites */ ._)(runtime, run?.paths ?? []).finally(() => runtime.close());
    const known = suites
        .filter(({ record }) => only === undefined || record.name === only)
        .flatMap(({ record: { name, file }, cases, groups }) => [...cases, ...groups].map(({ record }) => ({ suite: name, file, id: record.id })));
    return ids.map((given) => {
        const [choice, other] = known.filter(({ suite, id }) => id === given || `${suite}/${id}` === given);
        if (choice && other)
            throw new _errors_js__WEBPACK_IMPORTED_MODULE_2__/* .InputError */ .dz(`both ${choice.suite} and ${other.suite} have a case ${given}`, `Name it like ${choice.suite}/${given}.`);
        if (choice)
            return choice;
        const meant = (0,_suite_suggest_js__WEBPACK_IMPORTED_MODULE_10__/* .nearest */ .p)(given, known.map(({ id }) => id));
        throw new _errors_js__WEBPACK_IMPORTED_MODULE_2__/* .InputError */ .dz(`no suite has a case ${given}`, meant ? `Did you mean "${meant}"?` : "Give an id from the report.");
    });
}
/** An entry that the baseline already has would be written, reviewed and merged, and accept nothing. */
function refuseSpent(choices, reason, baseline) {
    for (const { suite, id } of choices) {
        const entries = baseline?.suites.find(({ name }) => name === suite)?.accepted;
        if (entries?.some((entry) => entry.id === id && entry.reason === reason)) {
            throw new _errors_js__WEBPACK_IMPORTED_MODULE_2__/* .InputError */ .dz(`the baseline has already accepted ${id} for this very reason`, "This is a new regression, so give it a reason of its own.");
        }
    }
}
/** Edits the file in place, so that its comments stay. A case's new entry takes the place of its old one. */
async function append({ cwd }, suiteFile, ids, reason) {
    const file = (0,_suite_accepted_js__WEBPACK_IMPORTED_MODULE_8__/* .acceptedFileOf */ .V)(suiteFile);
    const entries = (await (0,_suite_accepted_js__WEBPACK_IMPORTED_MODULE_8__/* .readAccepted */ .o)(cwd, suiteFile)) ?? [];
    const document = (0,yaml__WEBPACK_IMPORTED_MODULE_1__/* .parseDocument */ .Tp)((0,_files_read_js__WEBPACK_IMPORTED_MODULE_3__/* .isFile */ .fo)((0,node_path__WEBPACK_IMPORTED_MODULE_0__.resolve)(cwd, file)) ? (0,_files_read_js__WEBPACK_IMPORTED_MODULE_3__/* .readText */ .yR)(cwd, file) : "");
    const list = (0,yaml__WEBPACK_IMPORTED_MODULE_1__/* .isSeq */ .oP)(document.contents) ? document.contents : new yaml__WEBPACK_IMPORTED_MODULE_1__/* .YAMLSeq */ .Rw();
    list.items = list.items.filter((_, index) => !ids.includes(entries[index]?.id ?? ""));
    list.flow = false;
    for (const id of new Set(ids))
        list.add(document.createNode({ id, reason }));
    document.contents = list;
    (0,_files_write_js__WEBPACK_IMPORTED_MODULE_5__/* .writeAtomically */ .v)(cwd, file, document.toString({ lineWidth: 0 }));
}


/***/ })

};
