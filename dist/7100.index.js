export const id = 7100;
export const ids = [7100];
export const modules = {

/***/ 7100:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   define: () => (/* binding */ define)
/* harmony export */ });
/* harmony import */ var _files_run_file_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(5340);
/* harmony import */ var _evaluate_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(1092);
/* harmony import */ var _options_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(5337);
/* harmony import */ var _present_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(7920);




const define = (command, host, exit) => {
    command
        .description("record the base branch's run, with each case's history")
        .argument("[paths...]", "suite files or folders (default: evals)")
        .option("--baseline <PREVIOUS>", "the previous baseline (default: the output file, if it is there)")
        .option("--out <FILE>", "where the baseline is stored", _files_run_file_js__WEBPACK_IMPORTED_MODULE_0__/* .DEFAULT_BASELINE */ .Mz)
        .option("--check-judges", "grade a sample of stored answers again, to see whether a judge has drifted")
        .addHelpText("after", (0,_options_js__WEBPACK_IMPORTED_MODULE_2__/* .examples */ .K1)("noflip baseline", "noflip baseline --baseline previous.json --out next.json"));
    (0,_present_js__WEBPACK_IMPORTED_MODULE_3__/* .addReportFlags */ .F)((0,_options_js__WEBPACK_IMPORTED_MODULE_2__/* .addCallFlags */ .xT)(command)).action(async (paths, flags) => {
        // A shard is no baseline, so one must not take the place of the whole.
        const out = flags.shard && flags.out === _files_run_file_js__WEBPACK_IMPORTED_MODULE_0__/* .DEFAULT_BASELINE */ .Mz
            ? `.noflip/baseline-${flags.shard.index}-of-${flags.shard.count}.json`
            : flags.out;
        const found = await (0,_options_js__WEBPACK_IMPORTED_MODULE_2__/* .readBaseline */ .mF)(host, flags.baseline, flags.out);
        const baseline = flags.shard && found?.shard && flags.baseline === undefined ? undefined : found;
        const comparison = await (0,_evaluate_js__WEBPACK_IMPORTED_MODULE_1__/* .evaluate */ ._)({ ...flags, kind: "baseline", paths, out, baseline, limits: (0,_options_js__WEBPACK_IMPORTED_MODULE_2__/* .limitsOf */ .Af)(flags) }, host);
        exit(await (0,_present_js__WEBPACK_IMPORTED_MODULE_3__/* .present */ .E)(comparison, flags, host));
    });
};


/***/ })

};
