export const id = 8352;
export const ids = [8352];
export const modules = {

/***/ 8352:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   prepare: () => (/* binding */ prepare)
/* harmony export */ });
/* harmony import */ var _text_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(8533);

function prepare({ value }, _site) {
    const expected = (0,_text_js__WEBPACK_IMPORTED_MODULE_0__/* .asText */ .e1)(value).trim();
    return {
        grade: ({ text }) => text.trim() === expected
            ? { status: "pass", reason: `equals "${expected}"` }
            : { status: "fail", reason: `differs from "${expected}"`, expected, received: text },
    };
}


/***/ })

};
