import { readFileSync, statSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { goHome, PAGE_FILE, PROJECT } from "./support";

test("the page shows the notices of its fonts, crates and packages, and stays under 8 MB", async ({ page }) => {
  await goHome(page);
  await page.getByText("Licences of spellodds").click();
  const notices = page.locator(".licences pre");
  await expect(notices).toBeVisible();
  const text = await notices.textContent();
  const { dependencies } = JSON.parse(readFileSync(`${PROJECT}/web/package.json`, "utf8"));
  const holders = ["Bitstream, Inc.", "The Libertinus Project Authors", "Unicode, Inc.", "Marijn Haverbeke"];
  for (const part of [...holders, ...Object.keys(dependencies), "tiny-skia"]) expect(text).toContain(part);
  expect(statSync(PAGE_FILE).size).toBeLessThan(8_000_000);
});
