import { test } from "uxgauge-playwright";
import { parcels } from "./pages";

test("a page that stays", async ({ page, ux }) => {
  await page.setContent(parcels("#999"));
  await ux.check(page, { baseline: true });
});

test("a page that loses its button", async ({ page, ux }) => {
  await page.setContent(parcels("#999", !process.env.WITHOUT_BUTTON));
  await ux.check(page, { baseline: "paid" });
});
