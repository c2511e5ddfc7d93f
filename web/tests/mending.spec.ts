// The form has no dead ends, from an untouched starter.

import { expect, test } from "@playwright/test";
import { answering, ask, button, field, headline, PHONE, parts, pick, savedText, settled, start } from "./support";

test("a range is typed like a number, and one number ends it", async ({ page }) => {
  await start(page, "Plausible Magic");
  await field(page, "target.level").fill("4");
  await field(page, "caster.mp").clear();
  await field(page, "caster.mp").pressSequentially("8..12");
  await expect(parts(page).locator("table").first().locator("tbody tr")).toHaveCount(5);
  await field(page, "caster.mp").blur();
  await field(page, "caster.mp").fill("9");
  expect(await savedText(page)).not.toContain("sweep");
  await settled(page);
});

test("lists are reordered, and a new name reaches all that refer to it", async ({ page }) => {
  await start(page, "Custom rules");
  await button(page, "Move hit up").click();
  await answering(page, "Rename hits", "marks");
  await settled(page);
  expect(await savedText(page)).toMatch(/marks = "count.*"hit", when = "marks >= target.ward".*"backlash"/s);
  await start(page, "Encounter");
  await field(page, "foes.ghoul.name").fill("barrow wight");
  await expect(field(page, "foes.barrow wight.count")).toHaveValue("2..7");
  await settled(page);
  await expect(page.locator(".answer .notice")).toHaveCount(0);
});

test("a hint shows what to type, and a measure may be given by its label", async ({ page }) => {
  await start(page, "Custom rules");
  await field(page, "rules.roll.pool").fill("(dice)d6");
  await expect(page.locator(".answer .notice")).toContainText("caster.dice");
  await expect(page.locator(".answer .notice")).not.toContainText(/line \d/);
  await start(page, "Clerical Chant");
  await page.getByText("Tables", { exact: true }).click();
  await button(page, /Add a table/).click();
  await page.getByLabel("Measures").fill("None standing");
  await settled(page);
  await expect(page.locator(".answer .notice")).toHaveCount(0);
});

test("a river grows, a goal picks its levels from a menu, and sorcery shows its arts", async ({ page }) => {
  await start(page, "Hordes of the Things");
  await button(page, /Add to the (water|rivers)/).click();
  await page.getByLabel("Kind", { exact: true }).selectOption({ index: 1 });
  await field(page, "caster.at").fill("100, 300");
  await page.getByLabel("Path").fill("[0, 0], [300, 100], [600, 100]");
  await settled(page);
  await start(page, "PenDragon Pass Sorcery");
  for (const art of ["intensity", "duration", "range"]) await expect(field(page, `spell.${art}`)).toBeVisible();
  await page.getByText("Balance goals", { exact: true }).click();
  await button(page, /Add a (balance )?goal/).click();
  await expect(
    page
      .getByLabel(/^Only for|^Where/)
      .first()
      .locator("option"),
  ).toContainText([/Spell points/]);
});

test("a half-typed text leaves the form as it was, and Add takes the focus", async ({ page }) => {
  await start(page, "Clerical Chant");
  await button(page, /Add to the undead/).click();
  await expect(field(page, "target.undead.new 3.name")).toBeFocused();
  await field(page, "target.undead.new 3.pow").fill("5");
  const scrolled = (): Promise<number> => page.locator(".pane.form").evaluate((form) => form.scrollTop);
  await button(page, "Text").click();
  const before = await scrolled();
  expect(before).toBeGreaterThan(0);
  await page.locator(".cm-content").press("Control+End");
  await page.keyboard.type('x = "');
  await expect(page.locator(".status")).toContainText("mistake");
  await button(page, "Undo").click();
  await settled(page);
  expect(await scrolled()).toBe(before);
});

test("on a phone the headline stays in view while a number is stepped, and Back stays on the page", async ({
  page,
}) => {
  await page.setViewportSize(PHONE);
  await start(page, "Plausible Magic");
  await field(page, "caster.pa").fill("1");
  await field(page, "target.level").fill("4");
  await expect(headline(page)).toContainText("50.0%");
  await button(page, "More Level").click();
  await expect(headline(page)).toContainText("33.3%");
  await expect(headline(page)).toBeInViewport();
  await ask(page, "What now?");
  await expect(headline(page)).toContainText(/roll 1 die/i);
  await page.goBack();
  await expect(field(page, "target.level")).toBeVisible();
  await page.goBack();
  await expect(page.getByText("What do you want to know?")).toBeVisible();
});

test("a crib keeps its level and MP in view, and a chart shows its values", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await start(page, "Plausible Magic");
  await button(page, "Answer").click();
  const figure = page.locator(".figure:has(.chart)").first();
  await figure.locator(".chart").click();
  await expect(figure.locator("table")).toContainText("%");
  await ask(page, "Crib sheet");
  await settled(page);
  const frame = page.locator(".scroll").last();
  await frame.scrollIntoViewIfNeeded();
  await frame.evaluate((box) => box.scrollTo(9999, 9999));
  await expect(frame.locator("thead th").last()).toBeInViewport();
  await expect(frame.locator("tbody th").last()).toBeInViewport();
});

test("on a laptop, a crypt with a variant has its first table whole", async ({ page }) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  await start(page, "Clerical Chant");
  await ask(page, "Variants");
  await button(page, "+ Add a variant").click();
  await pick(page, "Change something", "Caster: Chant skill (%)");
  await page.locator('[data-key="caster.skill"]').last().fill("90");
  await settled(page);
  const isWhole = (box: Element): boolean => box.scrollWidth <= box.clientWidth + 1;
  expect(await page.locator(".scroll").first().evaluate(isWhole)).toBe(true);
});
