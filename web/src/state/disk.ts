// Files to and from the user's disk.

import { textOf } from "../engine/wasm";
import { files, keep, kindOf, own, write } from "./files";
import { complain, say } from "./messages";
import { go, placeFor } from "./place";

/** One byte past the program's own limit for a picture, which is its largest. */
const MOST_BYTES = 30_000_001;

export function saveAs(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function save(name: string): void {
  saveAs(name, (files.value.get(name) ?? "") as BlobPart);
}

async function contentOf(picked: File): Promise<string | Uint8Array> {
  if (!kindOf(picked.name)) {
    throw new Error(
      `${picked.name} is not a scenario (.toml), a spreadsheet (.csv), an article (.md) or a picture (.png, .jpg).`,
    );
  }
  const bytes = new Uint8Array(await picked.slice(0, MOST_BYTES).arrayBuffer());
  if (kindOf(picked.name) === "picture") return bytes;
  const text = textOf(picked.name, bytes);
  if ("Err" in text) throw new Error(`${picked.name} cannot be opened: ${text.Err.cause}; ${text.Err.remedy}.`);
  return text.Ok.replace(/\r\n?/g, "\n");
}

function add(name: string, content: string | Uint8Array): string {
  const clashes = own.peek().has(name) && own.peek().get(name) !== content;
  if (clashes && !confirm(`Replace the ${name} that is here? Cancel keeps both.`)) return keep(name, content);
  write(name, content);
  return name;
}

export async function openFiles(all: File[]): Promise<void> {
  const names: string[] = [];
  const troubles: string[] = [];
  for (const picked of all) {
    try {
      names.push(add(picked.name, await contentOf(picked)));
    } catch (error) {
      troubles.push((error as Error).message);
    }
  }
  const [article, scenario, sheet, picture] = ["article", "scenario", "sheet", "picture"].map((kind) =>
    names.find((name) => kindOf(name) === kind),
  );
  const shown = article ?? scenario;
  if (shown) go(placeFor(shown));
  else if (sheet) say(`${sheet} is here. Pick it under “Take from a spreadsheet”, for the caster or the target.`);
  else if (picture) say(`${picture} is here. Put it in an article with Insert.`);
  if (troubles.length > 0) complain(troubles.join(" "));
}
