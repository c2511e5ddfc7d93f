import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page, test } from "@playwright/test";
import { ask, button, field, goHome, headline, inFiles, PHONE, settled, start } from "./support";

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
    await start(page, "Will this spell work");
    await expectAccessible(page);
    await field(page, "caster.mp").fill("lots");
    await expect(page.locator(".answer .notice")).toBeVisible();
    await expectAccessible(page);
    await ask(page, "Dice");
    await settled(page);
    await expectAccessible(page);
    await inFiles(page, () => expectAccessible(page));
    await goHome(page);
    await expectAccessible(page);
  });

  test(`on a phone, in ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(PHONE);
    await start(page, "Will this spell work");
    await expect(headline(page)).toBeInViewport();
    for (const view of ["Form", "Text", "Answer"]) {
      await button(page, view).click();
      await expectAccessible(page);
    }
    for (const question of ["Step by step", "At the table"]) {
      await ask(page, question);
      await settled(page);
      await expectAccessible(page);
    }
  });
}

test("the keyboard opens and leaves a dialog, and passes through the editor", async ({ page }) => {
  await start(page, "Will this spell work");
  await button(page, "Files").press("Enter");
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(button(page, "Files")).toBeFocused();
  await button(page, "Text").click();
  await page.locator(".cm-content").press("Tab");
  await expect(page.getByRole("region", { name: "Answer" })).toBeFocused();
});
