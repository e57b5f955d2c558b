import js from "@eslint/js";
import globals from "globals";

// Functions given to Playwright's `evaluate` run in the browser.
export default [
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
