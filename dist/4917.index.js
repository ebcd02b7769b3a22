export const id = 4917;
export const ids = [4917];
export const modules = {

/***/ 4917:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   renderJson: () => (/* binding */ renderJson)
/* harmony export */ });
/** The object that `--json` prints. docs/cli.md lists its fields. */
function renderJson({ verdict, problems, notes, suites, head }) {
    const json = JSON.stringify({ verdict, problems, notes, spend: head.spend, suites: suites.map(suiteJson) });
    // The same JSON, but no CI runner can read a command in it.
    return `${json.replace(/##(?=(vso)?\[)/g, "#\\u0023")}\n`;
}
function suiteJson({ head, base, cases, ...suite }) {
    const { file, version, judges } = head ?? base ?? {};
    return { ...suite, file, version, judges, cases: cases.map(caseJson) };
}
function caseJson({ record, after, base: _base, before: _before, ...result }) {
    const { file, line, trials } = record;
    return {
        ...result,
        file,
        line,
        trials: trials.length,
        problem: after?.problem,
        graders: after?.grades ?? [],
    };
}


/***/ })

};
