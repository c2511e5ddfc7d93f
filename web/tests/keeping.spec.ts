import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, test } from "@playwright/test";
import {
  button,
  DIE,
  drop,
  field,
  goHome,
  linkTo,
  open,
  PAGE,
  PAGE_FILE,
  PROJECT,
  parts,
  savedText,
  settled,
  start,
} from "./support";

test("work survives a reload, a closed tab and Back, and an example does not replace it", async ({ context, page }) => {
  await start(page, "Will this spell work");
  await field(page, "caster.skill").fill("77");
  await page.reload();
  await expect(field(page, "caster.skill")).toHaveValue("77");
  await start(page, "Cure by level");
  await expect(field(page, "caster.skill")).toHaveValue("65");
  await page.goBack();
  await page.goBack();
  await expect(field(page, "caster.skill")).toHaveValue("77");
  await page.close();
  const again = await context.newPage();
  await open(again, PAGE);
  await expect(field(again, "caster.skill")).toHaveValue("77");
  await goHome(again);
  await button(again, /^Cure by level cure/).click();
  await expect(field(again, "caster.skill")).toHaveValue("77");
});

test("text from a link stays text", async ({ page }) => {
  const markup = "<img src=x onerror=document.title=1>";
  const top = `title = "${markup}"\nnotes = "${markup} [a](javascript:1)"\n`;
  await open(page, linkTo(top + DIE.replace("pa = 1", `pa = 1\nname = "${markup}"`), "odds", "<b>.toml"));
  await expect(page.locator(".column > h2")).toHaveText(markup);
  await expect(page.locator(".notes")).toContainText(markup);
  await expect(page.locator('img[src="x"], b, a[href^="javascript"]')).toHaveCount(0);
});

test("a broken or huge link, or a wrong file, gets a clear message", async ({ page }) => {
  await page.goto(linkTo(DIE).slice(0, -9));
  await expect(page.locator(".messages")).toContainText("cut short or damaged");
  await page.goto(linkTo(" ".repeat(30_000_000)));
  await expect(page.locator(".messages")).toContainText("more than 1 MB");
  await drop(page, { "rules.docx": "PK" });
  await expect(page.locator(".messages")).toContainText("rules.docx cannot be opened: it is not a scenario");
});

test("a long run shows early estimates, stops, and gives way to an edit", async ({ page }) => {
  await page.goto(linkTo(`trials = 1e11\n${readFileSync(`${PROJECT}/scenarios/crypt.toml`)}`));
  await expect(parts(page)).toContainText("Simulated throughout");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await expect(button(page, "Whole report (zip)")).toBeDisabled();
  await button(page, "Stop").click();
  await expect(page.locator(".status")).toContainText("Stopped. These are early estimates.");
  await button(page, "Run again").click();
  await page.getByText("Simulation", { exact: false }).first().click();
  await field(page, "trials").fill("2000");
  await settled(page);
  await expect(parts(page)).toContainText("2,000 trials");
});

test("if a worker dies, the page says so and can go on", async ({ page }) => {
  await open(page, linkTo(DIE));
  for (const worker of page.workers()) {
    await worker.evaluate(`onmessage = () => { throw new Error("out of memory"); }`);
  }
  await field(page, "target.level").fill("6");
  await expect(page.locator(".messages")).toContainText("broke off");
  await expect(parts(page)).toHaveCount(0);
  await expect(async () => {
    await button(page, "Run again").click({ timeout: 2000 });
    await expect(parts(page)).toContainText("16.7%", { timeout: 5000 });
  }).toPass();
});

test("if storage is refused, the page says so and the work can be saved", async ({ page }) => {
  await page.addInitScript(`Object.defineProperty(window, "localStorage", { get() { throw new Error("denied"); } })`);
  await start(page, "Will this spell work");
  await field(page, "caster.skill").fill("77");
  await expect(page.locator(".messages")).toContainText("will not store your work");
  expect(await savedText(page)).toContain("skill = 77");
});

test("from a server, it asks for nothing but itself and then works offline", async ({ context, page }) => {
  const server = createServer((_, reply) => reply.setHeader("content-type", "text/html").end(readFileSync(PAGE_FILE)));
  await new Promise<void>((ready) => server.listen(0, "127.0.0.1", ready));
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const asked: string[] = [];
  context.on("request", (request) => request.url().startsWith("http") && asked.push(request.url()));
  await open(page, linkTo(DIE).replace(PAGE, address));
  server.close();
  await context.setOffline(true);
  await field(page, "target.level").fill("6");
  await expect(parts(page)).toContainText("16.7%");
  expect(asked).toEqual([address]);
});
