import js from "@eslint/js";
import globals from "globals";

const WORKER = "docs/assets/js/worker.js";
const SERVICE_WORKER = "docs/assets/js/service-worker.js";

export default [
  { ignores: [".venv/", "build/", "dist/", "site/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { ignores: [WORKER, SERVICE_WORKER], languageOptions: { globals: globals.browser } },
  {
    files: [WORKER],
    languageOptions: { sourceType: "script", globals: { ...globals.worker, loadPyodide: "readonly" } },
  },
  {
    files: [SERVICE_WORKER],
    languageOptions: { sourceType: "script", globals: { ...globals.serviceworker, RELEASE: "readonly" } },
  },
];
