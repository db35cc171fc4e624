// An ES module, where the other files are CommonJS.
import type { Page } from "@playwright/test";
import { expect, test } from "uxgauge-playwright";

// Playwright's own build of Firefox is not installed, so this stands for a page of it.
const firefox = { context: () => ({ browser: () => ({ browserType: () => ({ name: () => "firefox" }) }) }) } as Page;

test("another browser is skipped", async ({ ux }) => {
  expect(await ux.check(firefox)).toBeUndefined();
});

test("another browser still fails the test's own assertion", async ({ ux }) => {
  await ux.check(firefox);
  expect("the rest").toBe("run");
});

test("uxgauge is not installed", async ({ page, ux }) => {
  await ux.check(page);
});
