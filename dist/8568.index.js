export const id = 8568;
export const ids = [8568];
export const modules = {

/***/ 8568:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   parseYamlDocument: () => (/* binding */ parseYamlDocument)
/* harmony export */ });
/* harmony import */ var yaml__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(8905);
/* harmony import */ var _errors_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(7421);
/* harmony import */ var _place_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(9444);



const REMEDIES = {
    DUPLICATE_KEY: "Keep one of the two.",
    TAB_AS_INDENT: "Indent with spaces.",
    MULTIPLE_DOCS: "Keep one document in a file: remove the `---` between them.",
    BAD_DQ_ESCAPE: "Put text with backslashes, such as a regular expression, in single quotes.",
};
const USUAL_REMEDY = "Check the indentation, and quote text that holds `: ` or ` #`, or that starts with `{{`.";
function parseYamlDocument(text, file) {
    const lines = new yaml__WEBPACK_IMPORTED_MODULE_0__/* .LineCounter */ .HN();
    // `stringKeys` turns an unquoted `{{ name }}`, which YAML reads as a map used for a key, into an error.
    const document = (0,yaml__WEBPACK_IMPORTED_MODULE_0__/* .parseDocument */ .Tp)(text, {
        lineCounter: lines,
        merge: true,
        prettyErrors: false,
        stringKeys: true,
    });
    const lineAt = (offset) => lines.linePos(offset).line;
    const [error] = document.errors;
    if (error) {
        const problem = error.code === "NON_STRING_KEY"
            ? "a template or other text that starts with `{` has no quotes"
            : error.message;
        throw new _errors_js__WEBPACK_IMPORTED_MODULE_1__/* .InputError */ .dz(`this is not valid YAML: ${problem}`, REMEDIES[error.code] ?? USUAL_REMEDY, {
            file,
            line: lineAt(error.pos[0]),
        });
    }
    const find = (keys) => {
        let node = document.contents;
        let offset = document.contents?.range[0] ?? 0;
        for (const key of keys) {
            if ((0,yaml__WEBPACK_IMPORTED_MODULE_0__/* .isAlias */ .Vj)(node))
                node = node.resolve(document);
            const pair = (0,yaml__WEBPACK_IMPORTED_MODULE_0__/* .isMap */ .jh)(node)
                ? node.items.find((item) => (0,yaml__WEBPACK_IMPORTED_MODULE_0__/* .isScalar */ .jn)(item.key) && item.key.value === String(key))
                : undefined;
            node = (0,yaml__WEBPACK_IMPORTED_MODULE_0__/* .isSeq */ .oP)(node) ? node.items[Number(key)] : pair?.value;
            const marker = pair?.key ?? node;
            if ((0,yaml__WEBPACK_IMPORTED_MODULE_0__/* .isNode */ .Ll)(marker))
                offset = marker.range?.[0] ?? offset;
        }
        return { node, offset };
    };
    const textOf = (keys) => {
        const { node } = find(keys);
        return (0,yaml__WEBPACK_IMPORTED_MODULE_0__/* .isScalar */ .jn)(node) ? node.source : undefined;
    };
    const place = new _place_js__WEBPACK_IMPORTED_MODULE_2__/* .Place */ .Y({ file, lineOf: (keys) => lineAt(find(keys).offset), textOf });
    try {
        // Generous enough for an anchor used by every case; aliases that multiply each other still pass it at once.
        return { value: document.toJS({ maxAliasCount: 100_000 }), place };
    }
    catch (cause) {
        throw place.error(`this is not valid YAML: ${(0,_errors_js__WEBPACK_IMPORTED_MODULE_1__/* .messageOf */ .bD)(cause)}`, "Define each anchor before its aliases, and do not nest them deeply.");
    }
}


/***/ })

};
