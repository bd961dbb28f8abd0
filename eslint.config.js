import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
    { ignores: ["build*/"] },
    js.configs.recommended,
    { files: ["**/*.mjs"], languageOptions: { globals: { console: "readonly", process: "readonly" } } },
    {
        files: ["**/*.{ts,tsx}"],
        extends: [typescript.configs.recommendedTypeChecked],
        languageOptions: { parserOptions: { projectService: true } },
        rules: {
            eqeqeq: "error",
            // Names from files stay text.
            "no-restricted-syntax": [
                "error",
                {
                    selector:
                        ":matches(Identifier, JSXIdentifier)[name=/^(innerHTML|outerHTML|insertAdjacentHTML|dangerouslySetInnerHTML)$/]",
                    message: "Build elements instead of markup.",
                },
            ],
        },
    },
    {
        files: ["src/**/*.{ts,tsx}"],
        rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
    },
);
