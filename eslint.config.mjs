import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["static/vendor/"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, htmx: "readonly" } } },
  {
    ignores: ["static/transport.js", "static/site/**"],
    rules: { "no-restricted-globals": ["error", { name: "fetch", message: "Use transport.js." }] },
  },
];
