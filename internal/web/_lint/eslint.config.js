// The go command skips a folder whose name starts with "_", and so node_modules.
import js from "@eslint/js";
import globals from "globals";

const parsesHTML = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "srcdoc"];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...parsesHTML.map((property) => ({ property, message: "Users' text stays text: use textContent." })),
      ],
    },
  },
];
