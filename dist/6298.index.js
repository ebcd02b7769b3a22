export const id = 6298;
export const ids = [6298];
export const modules = {

/***/ 6298:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   prepare: () => (/* binding */ prepare)
/* harmony export */ });
/* harmony import */ var _values_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(5628);

function prepare({ all }, _site) {
    return {
        grade({ text }) {
            const missing = (0,_values_js__WEBPACK_IMPORTED_MODULE_0__/* .listOf */ .c3)(all).filter((part) => !text.includes(part));
            return missing.length > 0
                ? { status: "fail", reason: `lacks ${missing.join()}` }
                : { status: "pass", reason: "has all" };
        },
    };
}


/***/ })

};
