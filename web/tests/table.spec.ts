import { expect, type Page, test } from "@playwright/test";
import { ask, button, downloaded, field, headline, PHONE, start } from "./support";

async function enter(page: Page, roll: string): Promise<void> {
  await expect(page.locator(".play")).toHaveAttribute("aria-busy", "false");
  await page.getByLabel("Your roll").fill(roll);
  await page.keyboard.press("Enter");
}

test("a battle is played by hand, with a slip, a roll taken back and a reload @firefox", async ({ page }) => {
  await start(page, "Plausible Magic");
  await field(page, "caster.pa").fill("1");
  await field(page, "target.level").fill("4");
  await field(page, "spell.casts").fill("2");
  await ask(page, "At the table");
  const rollOneDie = button(page, /^Roll 1 die/);
  // Two rolls of 4 or more.
  await expect(headline(page)).toContainText(/1(\.0+)?\b|25\.0%/);
  await rollOneDie.click();
  await enter(page, "9");
  await expect(page.locator(".play .notice")).toContainText("9");
  await enter(page, "2");
  await expect(rollOneDie).toBeVisible();
  await button(page, "Take back").click();
  await enter(page, "5");
  await page.reload();
  await rollOneDie.click();
  await enter(page, "6");
  await expect(page.locator(".play")).toContainText(/How it ended.*rolls 5.*rolls 6/s);
  await expect(page.locator(".play")).not.toContainText("rolls 2");
});

test("an encounter is played to its end on a phone, and its story is saved", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await start(page, "What should we do now");
  await expect(page.locator(".facts")).toContainText("Maud");
  const next = page.locator(".play button").filter({ hasText: /the plan|Roll on|Roll it for me|Save the story/ });
  for (;;) {
    await expect(page.locator(".play")).toHaveAttribute("aria-busy", "false");
    if (await button(page, "Save the story").isVisible()) break;
    await next.last().click();
  }
  expect((await downloaded(page, button(page, "Save the story"))).bytes.toString()).toMatch(/Round 1.*Won: /s);
  await button(page, "Start again").click();
  await expect(headline(page)).toContainText("%");
});
