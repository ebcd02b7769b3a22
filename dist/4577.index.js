export const id = 4577;
export const ids = [4577];
export const modules = {

/***/ 4577:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   define: () => (/* binding */ define)
/* harmony export */ });
/* harmony import */ var _report_inert_js__WEBPACK_IMPORTED_MODULE_5__ = __webpack_require__(9071);
/* harmony import */ var _report_progress_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(8448);
/* harmony import */ var _runtime_runtime_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(9918);
/* harmony import */ var _suite_load_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(5370);
/* harmony import */ var _text_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(8533);
/* harmony import */ var _options_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(5337);






const define = (command, host) => {
    command
        .description("check the suites, with no calls and no keys")
        .argument("[paths...]", "suite files or folders (default: evals)")
        .option("--json", "print one JSON object, and nothing else, on stdout")
        .addHelpText("after", (0,_options_js__WEBPACK_IMPORTED_MODULE_2__/* .examples */ .K1)("noflip validate", "noflip validate evals/billing"))
        .action(async (paths, flags) => {
        const runtime = new _runtime_runtime_js__WEBPACK_IMPORTED_MODULE_0__/* .Runtime */ .v(host, (0,_report_progress_js__WEBPACK_IMPORTED_MODULE_3__/* .createProgress */ .m)(host));
        const loaded = await (0,_suite_load_js__WEBPACK_IMPORTED_MODULE_1__/* .loadSuites */ ._)(runtime, paths).finally(() => runtime.close());
        const suites = loaded.map(({ record: { name, file, version, size } }) => ({
            name,
            file,
            version,
            cases: size,
        }));
        const warnings = [...runtime.warnings];
        const lines = [
            ...suites.map(({ name, file, version, cases }) => `ok  ${name} (${file}), version ${version}: ${(0,_text_js__WEBPACK_IMPORTED_MODULE_4__/* .plural */ .LS)(cases, "case")}`),
            ...warnings.map((warning) => `warning: ${warning}`),
        ];
        host.stdout.write(`${flags.json ? JSON.stringify({ valid: true, suites, warnings }) : (0,_report_inert_js__WEBPACK_IMPORTED_MODULE_5__/* .inert */ .t)(lines.join("\n"))}\n`);
    });
};


/***/ })

};
