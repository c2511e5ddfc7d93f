import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { expect, type Locator, type Page } from "@playwright/test";

export const PROJECT = resolve(import.meta.dirname, "../..");
export const PAGE_FILE = `${PROJECT}/target/web/spellodds.html`;
export const PAGE = pathToFileURL(PAGE_FILE).href;

export const PHONE = { width: 360, height: 700 };
export const PICTURE = readFileSync(`${PROJECT}/web/site/icon-192.png`);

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

export async function open(page: Page, address: string): Promise<void> {
  await page.goto(address);
  await settled(page);
}

export async function goHome(page: Page): Promise<void> {
  if (!page.url().startsWith(PAGE)) await page.goto(PAGE);
  await page.locator("main").waitFor();
  if (await button(page, "Home").isVisible()) await button(page, "Home").click();
  await page.locator(".home").waitFor();
}

/** Opens a question of the opening screen, a starter or an example, whose title starts so. */
export async function start(page: Page, title: string): Promise<void> {
  await goHome(page);
  for (const list of await page.locator("details:has(.sources) summary").all()) await list.click();
  await page
    .locator(".cards:not(.own) .card")
    .filter({ hasText: new RegExp(`^${title}`) })
    .first()
    .click();
  await settled(page);
}

export async function ask(page: Page, question: string): Promise<void> {
  await page.getByLabel("Question", { exact: true }).selectOption(question);
}

export function headline(page: Page): Locator {
  return page.locator(".headline .sentence");
}

export async function pick(within: Page | Locator, menu: string, option: string): Promise<void> {
  await within.getByLabel(menu, { exact: true }).first().selectOption({ label: option });
  await button(within, "OK").click();
}

/** Presses a button that asks something, and answers. */
export async function answering(page: Page, name: string, reply = ""): Promise<void> {
  page.once("dialog", (dialog) => void dialog.accept(reply));
  await button(page, name).click();
}

export async function inFiles(page: Page, act: (dialog: Locator) => Promise<unknown>): Promise<void> {
  await button(page, "Files").click();
  await act(page.getByRole("dialog"));
  await button(page, "Close").click();
}

export async function link(page: Page): Promise<string> {
  await button(page, "Link").click();
  const address = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await button(page, "Close").click();
  return address;
}

export async function typeText(page: Page, text: string): Promise<void> {
  if (await button(page, "Text").isVisible()) await button(page, "Text").click();
  await page.locator(".cm-content").fill(text);
}

export async function reporting(page: Page, cores: number): Promise<void> {
  await page.addInitScript((value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }), cores);
}

export async function downloaded(page: Page, from: Locator): Promise<{ name: string; bytes: Buffer }> {
  const [file] = await Promise.all([page.waitForEvent("download", { timeout: 100_000 }), from.click()]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

export async function savedText(page: Page): Promise<string> {
  await button(page, "Text").click();
  const { bytes } = await downloaded(page, button(page, "Save"));
  await button(page, "Form").click();
  return bytes.toString();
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
