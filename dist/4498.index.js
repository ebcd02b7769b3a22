export const id = 4498;
export const ids = [4498];
export const modules = {

/***/ 4498:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   renderMarkdown: () => (/* binding */ renderMarkdown)
/* harmony export */ });
function renderMarkdown({ verdict }, _options = {}) {
    return `## noflip: ${verdict}\n`;
}


/***/ })

};
