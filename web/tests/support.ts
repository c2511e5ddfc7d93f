import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { expect, type Locator, type Page } from "@playwright/test";

export const PROJECT = resolve(import.meta.dirname, "../..");
export const PAGE_FILE = `${PROJECT}/target/web/spellodds.html`;
export const PAGE = pathToFileURL(PAGE_FILE).href;

/** One die against one level: the chance is (7 - level)/6. */
export const DIE = `system = "plausible"

[caster]
pa = 1   # a novice

[target]
level = 4   # hard

[spell]
dice = 1
`;

/** Written from the link's description, and not by the page. */
export function linkTo(text: string, question = "odds", name = "s.toml"): string {
  const cargo = { question, files: [[name, text]], inputs: [] };
  return `${PAGE}#s=${deflateSync(JSON.stringify(cargo)).toString("base64url")}`;
}

export function button(page: Page | Locator, name: string | RegExp): Locator {
  return page.getByRole("button", { name, exact: true });
}

export function field(page: Page, key: string): Locator {
  return page.locator(`[data-key="${key}"]`).first();
}

export function parts(page: Page): Locator {
  return page.locator(".parts:not([inert])");
}

export async function settled(page: Page): Promise<void> {
  await expect(page.locator(".status")).toHaveText("Up to date.");
}

export async function open(page: Page, address = PAGE): Promise<void> {
  await page.goto(address);
  await settled(page);
}

export async function openCard(page: Page, title: RegExp): Promise<void> {
  await button(page, "Open").click();
  await button(page.getByRole("dialog"), title).last().click();
}

export async function downloaded(page: Page, from: Locator): Promise<{ name: string; bytes: Buffer }> {
  const [file] = await Promise.all([page.waitForEvent("download", { timeout: 100_000 }), from.click()]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

export async function savedText(page: Page): Promise<string> {
  return (await downloaded(page, button(page, "Save"))).bytes.toString();
}

export async function drop(page: Page, files: Record<string, string | Buffer>): Promise<void> {
  const all = Object.entries(files).map(([name, content]) => ({ name, bytes: [...Buffer.from(content)] }));
  const dataTransfer = await page.evaluateHandle((all) => {
    const transfer = new DataTransfer();
    for (const { name, bytes } of all) transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, all);
  await page.dispatchEvent("main", "drop", { dataTransfer });
}
