// What is typed is what is used, from an untouched starter.

import { expect, test } from "@playwright/test";
import { ask, button, field, headline, parts, savedText, settled, start } from "./support";

test("a list of levels takes the place of the starter's range @firefox", async ({ page }) => {
  await start(page, "Plausible Magic");
  await field(page, "target.levels").fill("2, 30, 2");
  await expect(field(page, "target.level")).toHaveValue("");
  await settled(page);
  // Four dice cannot make 30, so fewer than two spells work.
  await expect(headline(page)).toContainText(/“spells that work” is 1\.\d/);
  await start(page, "Clerical Chant");
  await field(page, "spell.levels").fill("1, 2");
  await expect(field(page, "spell.level")).toHaveValue("");
  await settled(page);
  await expect(page.locator(".answer .notice")).toHaveCount(0);
});

test("a map is not labelled as open ground while a cleric covers all of it", async ({ page }) => {
  await start(page, "Hordes of the Things");
  await button(page, /Add to the clerics/).click();
  await expect(page.locator(".answer .notice")).toContainText("Mistake in Position");
  await field(page, "field.clerics.1.at").fill("300, 200");
  await field(page, "caster.at").fill("0, 0");
  await settled(page);
  // The cleric on the map takes the place of the starter's, who was everywhere.
  await expect(page.locator(".answer .notice")).toHaveCount(0);
  await expect(
    parts(page)
      .getByRole("row", { name: /1 hostile cleric/ })
      .first(),
  ).toBeVisible();
  await field(page, "target.cleric_near").selectOption("true");
  await settled(page);
  await expect(page.locator(".answer .notice")).toContainText("not on the map");
});

test("one value ends a range, so each target and a variant can have its own", async ({ page }) => {
  await start(page, "Plausible Magic");
  await field(page, "target.level").fill("16");
  await button(page, /Add another target/).click();
  const levels = page.locator('[data-key="target.level"]');
  await levels.last().fill("8");
  await expect(levels.first()).toHaveValue("16");
  expect(await savedText(page)).not.toContain("[sweep]");
});

test("the level to set is not the end of a range that nobody chose", async ({ page }) => {
  await start(page, "Plausible Magic");
  await field(page, "caster.pa").fill("8");
  await field(page, "caster.mp").fill("48");
  await ask(page, "Level to set");
  await expect(parts(page).getByRole("row", { name: /^75%/ })).toContainText("25");
});

test("Ctrl+Z takes back the last change, whatever was typed before it @firefox", async ({ page }) => {
  await start(page, "Clerical Chant");
  await field(page, "caster.skill").clear();
  await field(page, "caster.skill").pressSequentially("55");
  await button(page, "Remove ghoul").click();
  await expect(field(page, "target.undead.ghoul.pow")).toHaveCount(0);
  await page.keyboard.press("Control+z");
  await expect(field(page, "target.undead.ghoul.pow")).toHaveValue("2d6+6");
  await expect(field(page, "caster.skill")).toHaveValue("55");
  await page.keyboard.press("Control+z");
  await expect(field(page, "caster.skill")).toHaveValue("70");
  await page.keyboard.press("Control+Shift+z");
  await expect(field(page, "caster.skill")).toHaveValue("55");
});

test("a name that is taken changes nothing, and a double click removes one entry", async ({ page }) => {
  await start(page, "Custom rules");
  const naming = field(page, "rules.roll.hits").locator("xpath=ancestor::details[1]").locator("form input");
  await naming.fill("hits");
  await naming.press("Enter");
  await expect(page.locator(".messages")).toContainText("There is a “hits” here already");
  await expect(field(page, "rules.roll.hits")).toHaveValue("count(pool >= 4)");
  await button(page, "Remove pool").dblclick();
  await expect(field(page, "rules.roll.hits")).toBeVisible();
});

test("What now? takes a swept list that has dice in it", async ({ page }) => {
  await start(page, "Plausible Magic");
  await field(page, "target.levels").fill('[3, "d6"], [4, 5]');
  await field(page, "spell.casts").fill("");
  await ask(page, "What now?");
  await settled(page);
  await expect(parts(page)).toContainText("best");
  await expect(page.locator(".answer .notice")).toHaveCount(0);
});
