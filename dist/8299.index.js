export const id = 8299;
export const ids = [8299];
export const modules = {

/***/ 8299:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   compileLiquid: () => (/* binding */ compileLiquid)
/* harmony export */ });
/* harmony import */ var liquidjs__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(8924);
/* harmony import */ var _errors_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(7421);
/* harmony import */ var _context_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(8260);
/* harmony import */ var _template_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(793);




const liquid = new liquidjs__WEBPACK_IMPORTED_MODULE_2__/* .Liquid */ .HX({
    strictVariables: true,
    strictFilters: true,
    // `{% if vars.note %}` and `| default` are how a template asks whether a case has a value.
    lenientIf: true,
    ownPropertyOnly: true,
    // With no templates to look in, `include` and `render` read no files.
    templates: {},
    renderLimit: 5000,
    memoryLimit: 1e8,
    outputEscape: (value) => (0,_context_js__WEBPACK_IMPORTED_MODULE_3__/* .promptText */ .Mv)((0,liquidjs__WEBPACK_IMPORTED_MODULE_2__/* .toValue */ .BA)(value)),
});
/** The same language without the conversion to text, for a lone placeholder, which keeps its type. */
const typed = new liquidjs__WEBPACK_IMPORTED_MODULE_2__/* .Liquid */ .HX({ ...liquid.options, outputEscape: undefined });
function compileLiquid(text, place) {
    const mistake = (error) => {
        if (error instanceof liquidjs__WEBPACK_IMPORTED_MODULE_2__/* .UndefinedVariableError */ .ni)
            return new _template_js__WEBPACK_IMPORTED_MODULE_1__/* .MissingName */ .W(/variable: ([^,]*)/.exec(error.message)?.[1] ?? "", place);
        return place.error(`this template is not valid: ${(0,_errors_js__WEBPACK_IMPORTED_MODULE_0__/* .messageOf */ .bD)(error)}`, "Templates are Liquid, and read no files. For braces as text, use {% raw %}…{% endraw %}.");
    };
    const guarded = (work) => {
        try {
            return work();
        }
        catch (error) {
            throw mistake(error);
        }
    };
    const parts = guarded(() => liquid.parse(text));
    const [lone] = parts.length === 1 ? typed.parse(text) : [];
    return {
        names: guarded(() => liquid.globalVariablesSync(parts)),
        render: (scope) => guarded(() => lone instanceof liquidjs__WEBPACK_IMPORTED_MODULE_2__/* .Output */ .k7
            ? (0,liquidjs__WEBPACK_IMPORTED_MODULE_2__/* .toValue */ .BA)((0,liquidjs__WEBPACK_IMPORTED_MODULE_2__/* .toValueSync */ .qr)(lone.value.value(new liquidjs__WEBPACK_IMPORTED_MODULE_2__/* .Context */ .ob(scope, typed.options, { sync: true }), false)))
            : liquid.renderSync(parts, scope)),
    };
}


/***/ })

};
