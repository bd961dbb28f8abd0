import { defineConfig } from "vite";

// One script and one style sheet, as each address needs the token.
export default defineConfig({
    logLevel: "warn",
    esbuild: { jsx: "automatic", jsxImportSource: "preact", legalComments: "eof" },
    build: {
        outDir: "build/page",
        emptyOutDir: true,
        target: "es2022",
        cssCodeSplit: false,
        modulePreload: false,
        reportCompressedSize: false,
        chunkSizeWarningLimit: 2000,
        rollupOptions: {
            input: "src/editor/main.tsx",
            output: {
                entryFileNames: "editor.js",
                assetFileNames: "editor[extname]",
                inlineDynamicImports: true,
            },
        },
    },
});
