export const id = 5493;
export const ids = [5493];
export const modules = {

/***/ 5493:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   prepare: () => (/* binding */ prepare)
/* harmony export */ });
/* harmony import */ var _runtime_faults_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(7814);
/* harmony import */ var _suite_documents_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(7717);
/* harmony import */ var _text_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(8533);
/* harmony import */ var _values_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(5628);




function prepare(config, site, cases) {
    const file = site.locate(config.recorded);
    site.pin(site.read(config.recorded));
    const answers = new Map();
    for (const { value, place } of (0,_suite_documents_js__WEBPACK_IMPORTED_MODULE_1__/* .readLines */ .Se)(site.runtime.cwd, file, site.place.at("recorded").location)) {
        if (!(0,_values_js__WEBPACK_IMPORTED_MODULE_2__/* .isFields */ .Ce)(value) || value.id === undefined || value.output === undefined) {
            throw place.error("this line lacks an id or an output", "Write lines of {id, output}.");
        }
        (0,_values_js__WEBPACK_IMPORTED_MODULE_2__/* .remember */ .kY)(answers, (0,_text_js__WEBPACK_IMPORTED_MODULE_3__/* .asText */ .e1)(value.id), () => []).push({ output: (0,_text_js__WEBPACK_IMPORTED_MODULE_3__/* .asText */ .e1)(value.output) });
    }
    const missing = cases.find(({ id }) => !answers.has(id));
    if (missing)
        throw missing.place.error(`${file} has no line for case ${missing.id}`, "Record an output for it.");
    return {
        record: {},
        recorded: ({ id }) => answers.get(id)?.length ?? 0,
        answer({ id }, trial) {
            const answer = answers.get(id)?.[trial];
            if (!answer)
                throw new _runtime_faults_js__WEBPACK_IMPORTED_MODULE_0__/* .TrialError */ .ZD(`${file} has no more lines for this case`);
            return answer;
        },
    };
}


/***/ })

};
