// Paths are relative to the project's root, where ./dev check-console runs ESLint.
import js from "@eslint/js";
import globals from "globals";

const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "srcdoc"];

export default [
  { ignores: ["**/target/", ".tools/", "data/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...markupSinks.map((property) => ({ property, message: "Build elements with lib/dom.js." })),
      ],
    },
  },
  { files: ["src/main/**", "examples/shop/**"], languageOptions: { globals: globals.browser } },
  // Tests hand functions to the page, so they use both sets.
  { files: ["src/test/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
