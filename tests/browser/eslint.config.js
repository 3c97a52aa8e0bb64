// For all of the project's own JavaScript. .ci/browser runs it from the repository's root.

import js from "@eslint/js";
import globals from "globals";

export default [
    js.configs.recommended,
    { files: ["templates/**"], languageOptions: { globals: globals.browser } },
    { files: ["tests/browser/**"], languageOptions: { globals: globals.node } },
    { files: ["benches/**"], languageOptions: { globals: globals.node, sourceType: "commonjs" } },
];
