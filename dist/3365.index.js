export const id = 3365;
export const ids = [3365];
export const modules = {

/***/ 3365:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   compilePath: () => (/* binding */ compilePath)
/* harmony export */ });
/* harmony import */ var jsonpath_rfc9535__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(8996);
/* harmony import */ var jsonpath_rfc9535_parser__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(9339);
/* harmony import */ var _values_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(5628);



/**
 * A path of plain names and indexes gives one value. Any other gives the list of its matches, however many,
 * so that the type does not depend on the answer. `undefined` is no match. Throws if the path is not valid.
 */
function compilePath(path) {
    const steps = (0,jsonpath_rfc9535_parser__WEBPACK_IMPORTED_MODULE_1__/* ["default"] */ .A)(path).segments.map(({ type, node }) => {
        if (type !== "ChildSegment")
            return undefined;
        if (node.type === "MemberNameShorthand")
            return node.value;
        const [selector, ...more] = node.type === "BracketedSelection" ? node.selectors : [];
        return more.length === 0 && (selector?.type === "NameSelector" || selector?.type === "IndexSelector")
            ? selector.value
            : undefined;
    });
    const singular = steps.every((step) => step !== undefined);
    // The library parses the path anew for each query, which the commonest paths need not pay for.
    if (steps.every((step) => typeof step === "string" && step !== "length"))
        return (json) => (0,_values_js__WEBPACK_IMPORTED_MODULE_2__/* .valueAt */ .fK)(json, steps);
    return (json) => {
        const matches = (0,jsonpath_rfc9535__WEBPACK_IMPORTED_MODULE_0__/* .query */ .P)(json, path);
        return singular || matches.length === 0 ? matches[0] : matches;
    };
}


/***/ })

};
