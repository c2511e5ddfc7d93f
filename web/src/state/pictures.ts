// Pictures are too large for localStorage, so they lie in a database, each under a key that a file holds.
// A picture is never changed, so renaming, copying and Undo need handle only that key.

import { signal } from "@preact/signals";
import * as database from "idb-keyval";
import { noteRefusal, store } from "./storage";

/** The key of a picture that is not here. */
export const GAP = "";

export const pictures = signal<ReadonlyMap<string, Uint8Array>>(new Map());
const shelf = (): database.UseStore => database.createStore("spellodds", "pictures");

async function load(): Promise<void> {
  try {
    const fresh = (await database.keys<string>(shelf())).filter((key) => !pictures.peek().has(key));
    const all = await database.getMany<Uint8Array>(fresh, shelf());
    const entries = fresh.map((key, index) => [key, all[index] as Uint8Array] as const);
    if (entries.length > 0) pictures.value = new Map([...entries, ...pictures.peek()]);
  } catch {
    // Without a database there are no pictures to load.
  }
}

export const picturesLoaded = load();
addEventListener("storage", ({ key }) => key?.endsWith(":newest-picture") && void load());
addEventListener("pageshow", ({ persisted }) => persisted && void load());

export function newKey(): string {
  return Date.now().toString(36) + Math.random().toString(36).slice(2, 8);
}

/** Gives its key. */
export function keepPicture(bytes: Uint8Array): string {
  for (const [key, own] of pictures.peek()) {
    if (own.length === bytes.length && own.every((byte, index) => byte === bytes[index])) return key;
  }
  const key = newKey();
  pictures.value = new Map([...pictures.peek(), [key, bytes]]);
  const put = async (): Promise<void> => database.set(key, bytes, shelf());
  put().then(
    () => store("newest-picture", key),
    () => noteRefusal(key, true),
  );
  return key;
}

export function keepOnlyPictures(wanted: ReadonlySet<string>): void {
  const others = [...pictures.peek().keys()].filter((key) => !wanted.has(key));
  pictures.value = new Map([...pictures.peek()].filter(([key]) => wanted.has(key)));
  for (const key of others) noteRefusal(key, false);
  if (others.length > 0) void database.delMany(others, shelf());
}

const gaps = new Map<string, Uint8Array>();

/** What stands in an article for a picture that is not here. */
export function gapFor(name: string): Uint8Array {
  if (!gaps.has(name)) {
    const canvas = Object.assign(document.createElement("canvas"), { width: 900, height: 300 });
    const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
    pen.fillStyle = "#eee";
    pen.fillRect(0, 0, 900, 300);
    Object.assign(pen, { fillStyle: "#444", font: "36px sans-serif", textAlign: "center" });
    pen.fillText(`The picture ${name} is not here.`, 450, 160, 860);
    const letters = atob(canvas.toDataURL().split(",")[1] as string);
    gaps.set(
      name,
      Uint8Array.from(letters, (letter) => letter.charCodeAt(0)),
    );
  }
  return gaps.get(name) as Uint8Array;
}
