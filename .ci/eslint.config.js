import js from "@eslint/js";
import globals from "globals";

const [workers, tools, extension] = ["**/site/workers/**", "**/site/tools/**", "editors/vscode/**"];

export default [
  { ignores: ["editors/vscode/out"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "one-var": ["error", "never"], "no-sequences": ["error", { allowInParentheses: false }] } },
  { ignores: [workers, tools, extension], languageOptions: { globals: globals.browser } },
  { files: [`${workers}/*.js`], languageOptions: { globals: globals.worker } },
  { files: [`${tools}/*.js`, `${extension}/*.js`], languageOptions: { globals: globals.nodeBuiltin } },
];
