import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page, test } from "@playwright/test";
import { button, field, open, parts, settled } from "./support";

async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)).toEqual([]);
  const overflows = (all: Element[]): boolean => all.some((one) => one.scrollWidth > one.clientWidth);
  expect(await page.locator("html, .pane").evaluateAll(overflows)).toBe(false);
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`on a desk, in ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await open(page);
    await expectAccessible(page);
    await field(page, "caster.mp").fill("lots");
    await expect(page.locator(".answer .notice")).toBeVisible();
    await expectAccessible(page);
    await button(page, "Dice").click();
    await settled(page);
    await expectAccessible(page);
    await button(page, "Open").click();
    await expectAccessible(page);
  });

  test(`on a phone, in ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 360, height: 700 });
    await open(page);
    await expect(parts(page).locator("tbody tr").first()).toBeInViewport();
    for (const view of ["Form", "Text", "Answer"]) {
      await button(page, view).click();
      await expectAccessible(page);
    }
    await page.getByLabel("Question", { exact: true }).selectOption("Step by step");
    await settled(page);
    await expectAccessible(page);
  });
}

test("the keyboard opens and leaves a dialog, and passes through the editor", async ({ page }) => {
  await open(page);
  await button(page, "Open").press("Enter");
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(button(page, "Open")).toBeFocused();
  await page.locator(".cm-content").press("Tab");
  await expect(page.getByRole("region", { name: "Answer" })).toBeFocused();
});
