// The links that release e8eec19 gave out, and the work that it left in a browser. Its own page made the data.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { ask, button, downloaded, open, PAGE, PROJECT, parts, settled } from "./support";

/** `controls` are the values that were in the question's controls, and `figures` are parts of its answer. */
type Link = { question: string; fragment: string; controls: string[]; figures: string[] };
/** Each picture is in base64 here, and a `Uint8Array` in the database. */
type Database = { name: string; version: number; store: string; pictures: Record<string, string> };
type Storage = { local: Record<string, string>; database: Database };

const FROZEN = `${PROJECT}/tests/released/e8eec19/page.json`;
const { links, storage }: { links: Link[]; storage: Storage } = JSON.parse(readFileSync(FROZEN, "utf8"));

for (const { question, fragment, controls, figures } of links) {
  test(`a link to the question ${question} still opens`, async ({ page }) => {
    await open(page, PAGE + fragment);
    await expect(page.getByLabel("Question", { exact: true })).toHaveValue(question);
    await expect(page.locator(".answer .notice, .messages .trouble")).toHaveCount(0);
    const shown = page.getByRole("region", { name: "Answer" }).locator("input, select, textarea");
    const values = await shown.evaluateAll((all: HTMLInputElement[]) => all.map(({ value }) => value));
    expect(values).toEqual(expect.arrayContaining(controls));
    for (const figure of figures) await expect(parts(page)).toContainText(figure);
  });
}

/** This runs in the browser. */
async function restore({ local, database: { name, version, store, pictures } }: Storage): Promise<void> {
  for (const [key, text] of Object.entries(local)) localStorage.setItem(key, text);
  const opening = indexedDB.open(name, version);
  opening.onupgradeneeded = (): void => {
    const shelf = opening.result.createObjectStore(store);
    for (const [file, base64] of Object.entries(pictures)) {
      const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      shelf.put(bytes, file);
    }
  };
  await new Promise((done) => opening.addEventListener("success", done));
  opening.result.close();
}

test("the work in a browser is still there, with its place and its picture", async ({ page }) => {
  // Files on the disk share their storage, so it can be filled before the page has touched it.
  await page.goto(pathToFileURL(FROZEN).href);
  await page.evaluate(restore, storage);
  await open(page, PAGE);
  await expect(page.getByLabel("Question", { exact: true })).toHaveValue("level");
  await expect(parts(page)).toContainText("33.3%");
  await button(page, "Files").click();
  for (const name of ["s.toml", "m.csv", "a.md"]) {
    const { bytes } = await downloaded(page, button(page, `Save ${name}`));
    expect(bytes.toString().replace(/^\uFEFF/, "")).toBe(storage.local[`spellodds:file:${name}`]);
  }
  const picture = await downloaded(page, button(page, "Save dot.png"));
  expect(picture.bytes.toString("base64")).toBe(storage.database.pictures["dot.png"]);
  await button(page, "Close").click();
  await ask(page, "Article");
  await settled(page);
  const article = await downloaded(page, button(page, "Web page"));
  expect(article.bytes.toString()).toMatch(/The chance is 50.0%.*data:image\/png/s);
});
