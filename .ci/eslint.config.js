import js from "@eslint/js";
import globals from "globals";

const [workers, tools] = ["**/site/workers/**", "**/site/tools/**"];

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "one-var": ["error", "never"], "no-sequences": ["error", { allowInParentheses: false }] } },
  { ignores: [workers, tools], languageOptions: { globals: globals.browser } },
  { files: [`${workers}/*.js`], languageOptions: { globals: globals.worker } },
  { files: [`${tools}/*.js`], languageOptions: { globals: globals.nodeBuiltin } },
];
