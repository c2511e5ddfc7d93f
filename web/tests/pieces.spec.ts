// Pieces of work keep apart, and nothing in them is lost.

import { expect, type Page, test } from "@playwright/test";
import {
  answering,
  ask,
  button,
  DIE,
  downloaded,
  drop,
  field,
  goHome,
  headline,
  inFiles,
  link,
  linkTo,
  open,
  PAGE,
  PICTURE,
  parts,
  pick,
  settled,
  start,
  typeText,
} from "./support";

/** A picture is encoded anew, but the start of a PNG, which has its size, stays. */
const PICTURE_IN_HTML = PICTURE.toString("base64").slice(0, 32);

async function webPage(page: Page): Promise<string> {
  await settled(page);
  return (await downloaded(page, button(page, "Web page"))).bytes.toString();
}

test("a booklet keeps its ticks, its order and its ink, and its link has them all", async ({ browser, page }) => {
  await start(page, "Plausible Magic");
  await inFiles(page, async (files) => {
    for (const system of ["Dance Magic", "Custom rules"]) await pick(files, "Add a file", system);
    await button(files, "Move custom.toml up").click();
  });
  await ask(page, "Booklet");
  await page.getByLabel("(plausible.toml)").uncheck();
  await page.getByLabel("Black and white").check();
  await expect(page.getByLabel("Black and white")).toBeInViewport();
  await page.reload();
  const reader = await browser.newPage();
  await open(reader, await link(page));
  for (const one of [page, reader]) {
    await expect(one.getByLabel("(plausible.toml)")).not.toBeChecked();
    await expect(one.getByLabel("Black and white")).toBeChecked();
    expect(await webPage(one)).toMatch(/<h\d[^>]*>Custom rules.*<h\d[^>]*>Dance Magic/s);
  }
});

test("two tabs agree on files, controls and pictures @firefox", async ({ context, page }) => {
  await start(page, "Plausible Magic");
  const other = await context.newPage();
  await open(other, PAGE);
  await field(other, "caster.mp").fill("9");
  await expect(field(page, "caster.mp")).toHaveValue("9");
  await ask(page, "Dice");
  await page.getByLabel("Rolls").fill("2d6");
  await ask(other, "Crib sheet");
  await other.getByLabel("Power abilities").fill("2");
  await drop(other, { "map.png": PICTURE });
  await inFiles(page, (files) => expect(files).toContainText("map.png"));
  await page.reload();
  await expect(page.getByLabel("Rolls")).toHaveValue("2d6");
  await ask(page, "Crib sheet");
  await expect(page.getByLabel("Power abilities")).toHaveValue("2");
});

test("a tab that Back returns to has what another tab did meanwhile @firefox", async ({ context, page }) => {
  // The test's driver loses hold of a page that comes out of the browser's cache, so the page itself does the typing.
  await page.addInitScript(`addEventListener("pageshow", () => {
    if (!sessionStorage.hasLeft) return;
    const timer = setInterval(() => {
      const input = document.querySelector('[data-key="caster.pa"]');
      if (!input) return;
      clearInterval(timer);
      input.value = "5";
      input.dispatchEvent(new Event("input", { bubbles: true }));
    }, 200);
  })`);
  await start(page, "Plausible Magic");
  await page.evaluate("sessionStorage.hasLeft = true");
  await page.goto("about:blank");
  const other = await context.newPage();
  await open(other, PAGE);
  await field(other, "caster.mp").fill("9");
  await page.evaluate("setTimeout(() => history.back(), 100)");
  await expect(field(other, "caster.pa")).toHaveValue("5");
  await expect(field(other, "caster.mp")).toHaveValue("9");
});

test("when storage is full, even a control that is not kept gets a word", async ({ page }) => {
  await start(page, "What are the odds of these dice");
  await page.evaluate(`Storage.prototype.setItem = () => { throw new Error("full"); }`);
  await page.getByLabel("Rolls").fill("2d6");
  await expect(page.locator(".messages")).toContainText("will not store your work");
  expect((await downloaded(page, button(page, "Save all"))).name).toBe("spellodds-work.zip");
});

test("a link leaves a gap for a picture, and never shows the reader's", async ({ browser, page }) => {
  await start(page, "An article");
  await drop(page, { "map.png": PICTURE });
  await typeText(page, "# Mine\n\n![](map.png)\n");
  const reader = await browser.newPage();
  await start(reader, "An article");
  await drop(reader, { "map.png": PICTURE });
  await reader.goto(await link(page));
  await expect(reader.locator(".messages")).toContainText("a gap for map.png");
  const own = PICTURE_IN_HTML;
  expect(await webPage(reader)).not.toContain(own);
  await drop(reader, { "map.png": PICTURE });
  await expect(reader.locator(".messages")).toContainText("map.png is in this work now");
  expect(await webPage(reader)).toContain(own);
});

test("a link opens with capitals in its names or its last sign lost, and says when it is long", async ({
  browser,
  page,
}) => {
  await start(page, "Plausible Magic");
  await drop(page, {
    "secure.toml": 'system = "plausible"\ncaster = "MAGES.CSV"\ntarget.level = 4',
    "MAGES.CSV": "name,pa\nAda,1",
  });
  await expect(parts(page)).toContainText("Ada");
  const reader = await browser.newPage();
  await open(reader, await link(page));
  await expect(parts(reader)).toContainText("Ada");
  await inFiles(reader, (files) => expect(files.locator(".files strong")).toHaveText(["secure.toml", "MAGES.CSV"]));
  const links = Array.from({ length: 2000 }, (_, index) => linkTo(`title = "Take ${index}"\n${DIE}`));
  await reader.goto((links.find((one) => one.endsWith("_")) as string).slice(0, -1));
  await expect(reader.locator("header")).toContainText("Take");
  await start(page, "How do I put odds in print");
  await button(page, "Link").click();
  await expect(page.getByRole("dialog")).toContainText("Discord takes 2,000");
});

test("an article cites only the files of its own piece", async ({ page }) => {
  await start(page, "Plausible Magic");
  await field(page, "caster.pa").fill("6");
  await drop(page, { "a.md": "# Mine\n\nIt is {{plausible.toml: success}}.", "plausible.toml": DIE });
  expect(await webPage(page)).toContain("It is 50.0%");
  await drop(page, { "b.md": "# Other\n\nIt is {{cure.toml: success}}." });
  await expect(page.locator(".answer .notice")).toContainText("no file cure.toml");
  await drop(page, { "cure.toml": DIE });
  expect(await webPage(page)).toContain("It is 50.0%");
  await drop(page, { "crypt.toml": DIE });
  await start(page, "How do I put odds in print");
  await expect(page.locator(".answer .notice")).toHaveCount(0);
});

test("a file is renamed wherever it is cited, and Insert writes a name with brackets", async ({ page }) => {
  await start(page, "An article");
  await page.getByRole("button", { name: "Files" }).click();
  await page
    .getByLabel("Add from this device")
    .setInputFiles({ name: "cure (1).toml", mimeType: "", buffer: Buffer.from(DIE) });
  await button(page, "Close").click();
  for (const what of [/^This number/, /^The table/]) {
    await button(page, "Insert").click();
    await button(page, what).first().click();
  }
  expect(await webPage(page)).toMatch(/<h1[^>]*>My article.*50.0%.*Table 1/s);
  await inFiles(page, () => answering(page, "Rename cure (1).toml", "one die"));
  await expect(page.locator(".cm-content")).toContainText(/\{\{one die.toml: .*\(one%20die.toml#/s);
  const names: string[] = [];
  page.on("download", (file) => names.push(file.suggestedFilename()));
  await settled(page);
  await button(page, "PDF").click();
  await button(page, "Web page").click();
  await expect.poll(() => names).toEqual(["article.pdf", "article.html"]);
});

test("a spreadsheet is seen and edited", async ({ page }) => {
  await start(page, "Plausible Magic");
  await field(page, "target.level").fill("4");
  await drop(page, { "ours.csv": "Name;PA\r\nÉowyn;2\r\n" });
  await pick(page, "Take from a spreadsheet", "ours.csv");
  await button(page, "Edit ours.csv").click();
  await page.getByLabel("Row 2, column 2").fill("1");
  await expect(headline(page)).toContainText("50.0%");
  await button(page, "+ Add a row").click();
  await page.getByLabel("Row 3, column 1").fill("Bo; the bold");
  await page.getByLabel("Row 3, column 2").fill("3");
  await expect(parts(page)).toContainText("Bo; the bold");
});

test("all work is saved as one zip, which another browser opens whole", async ({ browser, page }) => {
  await page.addInitScript(`navigator.storage.persist = async () => (window.wasAsked = true)`);
  await start(page, "Plausible Magic");
  await field(page, "caster.mp").fill("9");
  expect(await page.evaluate("window.wasAsked")).toBe(true);
  await start(page, "An article");
  await drop(page, { "map.png": PICTURE });
  await typeText(page, "# Mine\n\n![](map.png)\n");
  await page.getByLabel("Paper").selectOption("A4");
  await goHome(page);
  await expect(page.locator("main")).toContainText(/Safari clears it.*Firefox keeps it/);
  await answering(page, "Rename An article", "Issue 3");
  const zip = await downloaded(page, button(page, "Save all work as a zip"));

  const other = await browser.newPage();
  await goHome(other);
  for (const _time of [1, 2]) {
    await drop(other, { [zip.name]: zip.bytes });
    await expect(other.locator(".own strong")).toHaveText(["Issue 3", "Plausible Magic"]);
  }
  await button(other, /^Issue 3/).click();
  await expect(other.getByLabel("Paper")).toHaveValue("A4");
  expect(await webPage(other)).toContain(PICTURE_IN_HTML);
  await goHome(other);
  await answering(other, "Remove Issue 3");
  await button(other, /^Plausible Magic plausible/).click();
  await expect(field(other, "caster.mp")).toHaveValue("9");
});
