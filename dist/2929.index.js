export const id = 2929;
export const ids = [2929];
export const modules = {

/***/ 2929:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   parseJsonDocument: () => (/* binding */ parseJsonDocument)
/* harmony export */ });
/* harmony import */ var jsonc_parser__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(5453);
/* harmony import */ var _errors_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(7421);
/* harmony import */ var _values_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(5628);
/* harmony import */ var _place_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(9444);




/** Comments and trailing commas, which editors allow, are allowed. */
function parseJsonDocument(text, file) {
    const errors = [];
    const tree = (0,_values_js__WEBPACK_IMPORTED_MODULE_3__/* .once */ .Oo)(() => (0,jsonc_parser__WEBPACK_IMPORTED_MODULE_0__.parseTree)(text, errors, { allowTrailingComma: true }));
    const lineStarts = (0,_values_js__WEBPACK_IMPORTED_MODULE_3__/* .once */ .Oo)(() => [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)]);
    const lineAt = (offset) => {
        let [low, high] = [0, lineStarts().length];
        while (high - low > 1) {
            const middle = (low + high) >> 1;
            if ((lineStarts()[middle] ?? 0) <= offset)
                low = middle;
            else
                high = middle;
        }
        return low + 1;
    };
    const lineOf = (keys) => {
        const root = tree();
        const node = root && (0,jsonc_parser__WEBPACK_IMPORTED_MODULE_0__.findNodeAtLocation)(root, [...keys]);
        return node || keys.length === 0 ? lineAt(node?.offset ?? 0) : lineOf(keys.slice(0, -1));
    };
    const place = new _place_js__WEBPACK_IMPORTED_MODULE_2__/* .Place */ .Y({ file, lineOf });
    const strict = (0,_values_js__WEBPACK_IMPORTED_MODULE_3__/* .parseJson */ .qF)(text);
    if (strict !== undefined)
        return { value: strict, place };
    const root = tree();
    const [error] = errors;
    if (root && !error)
        return { value: JSON.parse(JSON.stringify((0,jsonc_parser__WEBPACK_IMPORTED_MODULE_0__.getNodeValue)(root))), place };
    const problem = (0,jsonc_parser__WEBPACK_IMPORTED_MODULE_0__.printParseErrorCode)(error?.error ?? 4)
        .replace(/(?<=.)[A-Z]/g, " $&")
        .toLowerCase();
    throw new _errors_js__WEBPACK_IMPORTED_MODULE_1__/* .InputError */ .dz(`this is not valid JSON: ${problem}`, "Check the commas, quotes and brackets. A file with one object a line must end in .jsonl.", {
        file,
        line: lineAt(error?.offset ?? 0),
    });
}


/***/ })

};
