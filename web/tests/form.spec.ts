import { expect, test } from "@playwright/test";
import { button, DIE, field, goHome, linkTo, open, parts, savedText, settled, start, typeText } from "./support";

test("the form and the text follow each other, and comments stay", async ({ page }) => {
  await open(page, linkTo(DIE));
  await expect(parts(page)).toContainText("50.0%");
  await field(page, "target.level").fill("");
  await field(page, "target.level").pressSequentially("6");
  await expect(parts(page)).toContainText("16.7%");
  expect(await savedText(page)).toBe(DIE.replace("level = 4", "level = 6"));
  await typeText(page, DIE.replace("level = 4", "level = 2"));
  await expect(field(page, "target.level")).toHaveValue("2");
  await expect(parts(page)).toContainText("83.3%");
});

test("a mistake is shown at its field and in the text, and the old answer is marked", async ({ page }) => {
  await open(page, linkTo(DIE));
  await field(page, "caster.pa").fill("many");
  await expect(page.locator(".status")).toContainText("Waiting for a mistake to be mended. The figures are out");
  await expect(parts(page)).toHaveCount(0);
  await expect(field(page, "caster.pa")).toHaveAttribute("aria-invalid", "true");
  await button(page, "Text").click();
  await expect(page.locator(".cm-lintRange-error")).toContainText("many");
  await button(page, "Form").click();
  await field(page, "caster.pa").fill("");
  await expect(page.locator(".answer .notice")).toContainText("Fill in PA");
  await expect(page.locator(".answer .notice")).not.toContainText("command line");
  await button(page, "Undo").first().click();
  await button(page, "Redo").first().click();
  await field(page, "caster.pa").fill("1");
  await settled(page);
});

test("only the fields that bear are shown, and lists grow", async ({ page }) => {
  await start(page, "Will this spell work");
  await expect(field(page, "target.con")).toBeVisible();
  await expect(button(page, /Add to the undead/)).toHaveCount(0);
  await field(page, "spell.effect").selectOption("reduce-undead");
  await button(page, /Add to the undead/).click();
  await field(page, "target.undead.new 1.pow").fill("4");
  await field(page, "target.undead.new 1.name").fill("");
  await page.keyboard.type("wight");
  await expect(field(page, "target.undead.wight.pow")).toHaveValue("4");
  await field(page, "caster.pow").fill("14");
  await expect(page.locator(".answer .notice").first()).toContainText("fully_healed");
});

test("a designer adds a variant without the text", async ({ page }) => {
  await open(page, linkTo(DIE, "variants"));
  await button(page, "+ Add a variant").click();
  await page.getByLabel("Change something").selectOption("Rules: Sides of the die");
  await button(page, "OK").click();
  await page.locator('[data-key="rules.die"]').last().fill("8");
  // 3 faces of 6, against 5 of 8.
  await expect(parts(page)).toContainText("from 50.0% to 62.5%");
});

test("a variant takes another system, and asks at once for all that it needs", async ({ page }) => {
  await open(page, linkTo(DIE, "variants"));
  await button(page, "+ Add a variant").click();
  await page.getByLabel("System", { exact: true }).selectOption("Dance Magic");
  await expect(page.locator(".answer .notice")).toContainText("is missing");
  await expect(field(page, "spell.points")).toBeVisible();
  const values = { "caster.skill": 30, "caster.mp": 6, "caster.fatigue": 20, "spell.points": 1, "spell.tries": 1 };
  for (const [key, value] of Object.entries(values)) await field(page, key).pressSequentially(String(value));
  // One die at 4 or more, against one skill roll.
  await expect(parts(page)).toContainText("from 50.0% to 30.0%");
});

test("every opening, starter and example has an answer and no complaint", async ({ page }) => {
  test.slow();
  await goHome(page);
  const cards = page.locator(".cards:not(.own) .card");
  const count = await cards.count();
  for (let index = 0; index < count; index++) {
    await cards.nth(index).dispatchEvent("click");
    await expect(parts(page).locator("table, img").first()).toBeVisible();
    await expect(page.locator(".notice, .messages p")).toHaveCount(0);
    await goHome(page);
  }
  // Only looking at them leaves nothing behind.
  await expect(page.locator(".own")).toHaveCount(0);
});

test("an encounter is built in the form, and a figure shows only the keys of its own magic", async ({ page }) => {
  await page.goto(linkTo('system = "encounter"\n'));
  await button(page, /Add to the party/).click();
  await button(page, /Add to the foes/).click();
  await field(page, "foes.new 1.hp").fill("1");
  await field(page, "party.new 1.hp").fill("1");
  await expect(field(page, "party.new 1.sorcery")).toHaveCount(0);
  await field(page, "party.new 1.magic").selectOption("smith");
  await expect(field(page, "party.new 1.staff_pow")).toHaveCount(0);
  await field(page, "party.new 1.sorcery").fill("40");
  await field(page, "party.new 1.mp").fill("1");
  await button(page, /Add to the plan/).click();
  await field(page, "party.new 1.plan.1.intensity").fill("1");
  await field(page, "party.new 1.plan.1.fells").selectOption("true");
  // A failure costs her only MP, so she has one try.
  await expect(parts(page).locator("table").first()).toContainText("Won40.0%");
});
