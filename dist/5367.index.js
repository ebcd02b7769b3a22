export const id = 5367;
export const ids = [5367];
export const modules = {

/***/ 5367:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   renderJunit: () => (/* binding */ renderJunit)
/* harmony export */ });
function renderJunit(_comparison) {
    return "<testsuites/>\n";
}


/***/ })

};
