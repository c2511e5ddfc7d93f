// The folder for a static host, and what a phone needs.

import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { expect, test } from "@playwright/test";
import { DIE, field, headline, linkTo, open, PAGE, PROJECT, reporting, start } from "./support";

const TYPES: Record<string, string> = { ".html": "text/html", ".js": "text/javascript", ".png": "image/png" };

test("the site can be installed, works offline, and is renewed only between visits", async ({ context, page }) => {
  let edition = "";
  const server = createServer((request, reply) => {
    const path = `${PROJECT}/target/web/site/${request.url?.replace("/odds/", "") || "index.html"}`;
    if (!existsSync(path)) return void reply.writeHead(404).end();
    const mark = { ".js": `\n// ${edition}`, ".html": `<i id="edition" hidden>${edition}</i>` }[extname(path)] ?? "";
    const type = TYPES[extname(path)] ?? "application/json";
    const bytes =
      extname(path) === ".js" ? readFileSync(path, "utf8").replace('VERSION = "', `$&${edition}`) : readFileSync(path);
    reply.setHeader("content-type", type).end(Buffer.concat([Buffer.from(bytes), Buffer.from(mark)]));
  });
  await new Promise<void>((ready) => server.listen(0, "127.0.0.1", ready));
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/odds/`;
  await open(page, linkTo(DIE).replace(PAGE, address));
  await page.evaluate("navigator.serviceWorker.ready.then(() => true)");
  const tools = await context.newCDPSession(page);
  const { installabilityErrors } = await tools.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  await field(page, "target.level").fill("6");

  edition = "second";
  await page.reload();
  await page.evaluate("navigator.serviceWorker.ready.then((own) => own.update()).then(() => true)");
  await expect(page.locator(".messages")).toContainText("A newer spellodds is ready");
  await expect(page.locator("#edition")).toHaveText("");
  await page.close();
  server.close();
  server.closeAllConnections();

  await expect(async () => {
    await using later = await context.newPage();
    await open(later, address);
    await expect(later.locator("#edition")).toHaveText("second", { timeout: 100 });
    await expect(headline(later)).toContainText("16.7%");
  }).toPass();
});

test("many cores get few workers, and none needs AbortSignal.any", async ({ page }) => {
  await reporting(page, 32);
  await page.addInitScript("delete AbortSignal.any");
  await start(page, "Is this a fair fight");
  await field(page, "party.Maud.skill").fill("75");
  await expect(headline(page)).toContainText("%");
  await expect(page.locator(".status")).toHaveText("Up to date.");
  expect(page.workers().length).toBeLessThanOrEqual(6);
});
