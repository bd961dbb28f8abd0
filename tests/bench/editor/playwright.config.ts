import { defineConfig } from "@playwright/test";
import tests from "../../editor/playwright.config";

export default defineConfig(tests, { testMatch: "latency.ts", reporter: "line", timeout: 600_000 });
