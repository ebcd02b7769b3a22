export const id = 8022;
export const ids = [8022];
export const modules = {

/***/ 8022:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   define: () => (/* binding */ define)
/* harmony export */ });
/* harmony import */ var node_path__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(6760);
/* harmony import */ var commander__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(9289);
/* harmony import */ var _errors_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(7421);
/* harmony import */ var _files_run_file_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(5340);
/* harmony import */ var _evaluate_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(1092);
/* harmony import */ var _options_js__WEBPACK_IMPORTED_MODULE_5__ = __webpack_require__(5337);
/* harmony import */ var _present_js__WEBPACK_IMPORTED_MODULE_6__ = __webpack_require__(7920);







const define = (command, host, exit) => {
    command
        .description("run the suites, and gate them against the baseline")
        .argument("[paths...]", "suite files or folders (default: evals)")
        .option("--baseline <FILE>", `the baseline (default: ${_files_run_file_js__WEBPACK_IMPORTED_MODULE_3__/* .DEFAULT_BASELINE */ .Mz}, if it is there)`)
        .option("--out <FILE>", "where the run is stored", _files_run_file_js__WEBPACK_IMPORTED_MODULE_3__/* .DEFAULT_RUN */ .M5)
        .option("--trials <N>", "first trials for each case, for pass@k and pass^k", (0,_options_js__WEBPACK_IMPORTED_MODULE_5__/* .wholeNumber */ .rD)(1, 1000))
        .option("--filter <TEXT>", "only the cases with this id, tag or suite; may be repeated", (text, all) => [...(all ?? []), text])
        .option("--model <MODEL>", "rehearse another model in every model target", parseModelFlag)
        .option("--reuse", "take the baseline's result where the request to a model is identical")
        .option("--watch", "run again whenever a file changes")
        .addHelpText("after", (0,_options_js__WEBPACK_IMPORTED_MODULE_5__/* .examples */ .K1)("noflip run", "noflip run evals/billing --filter billing-017 --trials 10", "noflip run --model openai:gpt-5.5-2026-04-23 --html report.html"));
    (0,_present_js__WEBPACK_IMPORTED_MODULE_6__/* .addReportFlags */ .F)((0,_options_js__WEBPACK_IMPORTED_MODULE_5__/* .addCallFlags */ .xT)(command)).action(async (paths, flags) => {
        if ((0,node_path__WEBPACK_IMPORTED_MODULE_0__.resolve)(host.cwd, flags.out) === (0,node_path__WEBPACK_IMPORTED_MODULE_0__.resolve)(host.cwd, flags.baseline ?? _files_run_file_js__WEBPACK_IMPORTED_MODULE_3__/* .DEFAULT_BASELINE */ .Mz)) {
            throw new _errors_js__WEBPACK_IMPORTED_MODULE_2__/* .InputError */ .dz(`--out would replace the baseline ${flags.out}, and its histories with it`, "Name another file, or use `noflip baseline`.");
        }
        const once = async () => {
            const baseline = await (0,_options_js__WEBPACK_IMPORTED_MODULE_5__/* .readBaseline */ .mF)(host, flags.baseline, _files_run_file_js__WEBPACK_IMPORTED_MODULE_3__/* .DEFAULT_BASELINE */ .Mz);
            return (0,_present_js__WEBPACK_IMPORTED_MODULE_6__/* .present */ .E)(await (0,_evaluate_js__WEBPACK_IMPORTED_MODULE_4__/* .evaluate */ ._)({ ...flags, kind: "run", paths, baseline, limits: (0,_options_js__WEBPACK_IMPORTED_MODULE_5__/* .limitsOf */ .Af)(flags) }, host), flags, host);
        };
        const written = [flags.out, flags.junit, flags.markdown, flags.html].filter((file) => file !== undefined);
        exit(await (flags.watch ? (await __webpack_require__.e(/* import() */ 1600).then(__webpack_require__.bind(__webpack_require__, 1600))).watch(once, written, host) : once()));
    });
};
function parseModelFlag(text) {
    if (/^(openai|anthropic):\S+$/.test(text))
        return text;
    throw new commander__WEBPACK_IMPORTED_MODULE_1__/* .InvalidArgumentError */ .Di("Give it as openai:ID or anthropic:ID.");
}


/***/ })

};
