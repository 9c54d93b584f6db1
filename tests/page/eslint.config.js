// scripts/test-page runs ESLint from the project's root, which these patterns start from.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    rules: {
      curly: "error",
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["src/report/page/*.js"],
    languageOptions: { sourceType: "script" },
    rules: {
      // The files share one scope, which tsc sees and ESLint does not.
      "no-undef": "off",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "A program's output must stay text.",
        })),
      ],
    },
  },
  {
    files: ["src/cli/*.user.js"],
    languageOptions: {
      sourceType: "script",
      globals: { ...globals.browser, ...globals.greasemonkey },
    },
  },
  {
    files: ["tests/page/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
