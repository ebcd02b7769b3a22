export const id = 6920;
export const ids = [6920];
export const modules = {

/***/ 6920:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
throw new Error("the Action is not built yet");



/***/ })

};
