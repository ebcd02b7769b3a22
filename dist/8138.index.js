export const id = 8138;
export const ids = [8138];
export const modules = {

/***/ 8138:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   prepare: () => (/* binding */ prepare)
/* harmony export */ });
function prepare(_config, site) {
    throw site.place.error("the human grader is not built yet", "Use another grader.");
}


/***/ })

};
