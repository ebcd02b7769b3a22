export const id = 9983;
export const ids = [9983];
export const modules = {

/***/ 9983:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   renderTerminal: () => (/* binding */ renderTerminal)
/* harmony export */ });
/* harmony import */ var _inert_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(9071);

function renderTerminal({ verdict, problems, notes, suites }, _host) {
    const lines = suites.flatMap(({ name, passed, total, guarded, cases }) => [
        `${name}: ${passed} of ${total} pass, guarding ${guarded} of ${total}`,
        ...cases
            .filter(({ change, status }) => change !== "unchanged" || status !== "pass")
            .map(({ id, change, status, after, cause }) => `  ${change} ${status} ${id} ${JSON.stringify(after?.problem ?? after?.grades)} ${cause?.message ?? ""}`),
    ]);
    return (0,_inert_js__WEBPACK_IMPORTED_MODULE_0__/* .inert */ .t)(`${[...lines, ...[...notes, ...problems].map(({ message, remedy }) => `${message} ${remedy ?? ""}`), verdict].join("\n")}\n`);
}


/***/ })

};
