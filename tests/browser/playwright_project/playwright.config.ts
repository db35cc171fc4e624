import { defineConfig } from "@playwright/test";
import type { UxOptions } from "uxgauge-playwright";

const uxCommand = JSON.parse(process.env.UX_COMMAND ?? "[]");

export default defineConfig<object, UxOptions>({
  fullyParallel: true,
  reporter: [["json", { outputFile: "results.json" }]],
  use: { viewport: { width: 320, height: 240 }, launchOptions: { executablePath: process.env.UX_BROWSER }, uxCommand },
  projects: [
    { name: "desktop", testMatch: ["checks.spec.ts", "baselines.spec.ts"] },
    { name: "phone", testMatch: "baselines.spec.ts", grep: /stays/, use: { isMobile: true, deviceScaleFactor: 2 } },
    { name: "firefox", testMatch: "elsewhere.spec.mts", grep: /another browser/, use: { browserName: "firefox" } },
    { name: "bare", testMatch: "elsewhere.spec.mts", grep: /not installed/, use: { uxCommand: "./no-uxgauge" } },
  ],
});
