export const id = 5758;
export const ids = [5758];
export const modules = {

/***/ 5758:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   renderHtml: () => (/* binding */ renderHtml)
/* harmony export */ });
async function renderHtml({ verdict }) {
    return `<!doctype html><title>${verdict}</title>\n`;
}


/***/ })

};
