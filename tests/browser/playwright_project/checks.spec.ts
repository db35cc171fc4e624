import { expect, test } from "uxgauge-playwright";
import { parcels } from "./pages";

test.describe.configure({ mode: "default", retries: 1 });

test("a sound page passes, and is left as it was", async ({ page, ux }) => {
  await page.setContent(parcels("#222"));
  await page.getByRole("button").focus();
  const before = await page.content();
  const result = await ux.check(page);
  expect(result?.reward).toBeGreaterThan(50);
  expect(await page.content()).toBe(before);
  await expect(page.getByRole("button")).toBeFocused();
});

test("options reach the judge, and wrong ones are refused", async ({ page, ux }) => {
  await page.setContent(parcels("#999"));
  const waived = await ux.check(page, { waive: [{ rule: "low-contrast", locator: "main .note", reason: "Ours" }] });
  expect(waived?.verdict).toBeNull();
  // @ts-expect-error It is spelt as in Python.
  await expect(ux.check(page, { fail_on: "broken" })).rejects.toThrow("unknown field `fail_on`");
  await expect(ux.check(page, { min: 101 })).rejects.toThrow("from 0 to 100");
});

test("a fault fails until the retry mends it", async ({ page, ux }, { retry }) => {
  await page.setContent(parcels(retry ? "#222" : "#999"));
  await ux.check(page);
});
