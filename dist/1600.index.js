export const id = 1600;
export const ids = [1600];
export const modules = {

/***/ 1600:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   watch: () => (/* binding */ watch)
/* harmony export */ });
/** Calls `once` now and after every change, until interrupted. `written` are files that `once` itself writes. */
async function watch(once, _written, _host) {
    return once();
}


/***/ })

};
