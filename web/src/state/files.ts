// The user's files, which lie over the shipped ones: to edit an example is to make a file of one's own.

import { computed, signal } from "@preact/signals";
import type { Files } from "../engine/worker";
import { followOtherTabs, store, storedPictures, storedUnder, storePicture } from "./storage";

export type FileKind = "sheet" | "scenario" | "article" | "picture";
type Content = string | Uint8Array;

const EXTENSIONS: Record<string, FileKind> = {
  csv: "sheet",
  toml: "scenario",
  md: "article",
  png: "picture",
  jpg: "picture",
  jpeg: "picture",
};

export function kindOf(name: string): FileKind | undefined {
  return Object.entries(EXTENSIONS).find(([extension]) => name.toLowerCase().endsWith(`.${extension}`))?.[1];
}

const sources = import.meta.glob<string>("../../../scenarios/*", { query: "?raw", import: "default", eager: true });
export const shipped = new Map(Object.entries(sources).map(([path, text]) => [path.replace(/.*\//, ""), text]));

export const own = signal<Files>(storedUnder("file:"));
/** The user's come first. */
export const files = computed<Files>(
  () => new Map([...own.value, ...[...shipped].filter(([name]) => !own.value.has(name))]),
);

function remember(name: string, content: Content | undefined): void {
  const all = new Map(own.peek());
  if (content === undefined) all.delete(name);
  else all.set(name, content);
  own.value = all;
}

/** With no content, the file is deleted. */
export function write(name: string, content: Content | undefined): void {
  remember(name, content);
  if (kindOf(name) === "picture") void storePicture(name, content as Uint8Array | undefined);
  else store(`file:${name}`, content as string | undefined);
}

export function textIn(name: string): string {
  const content = files.value.get(name);
  return typeof content === "string" ? content : "";
}

export function namesOf(kind: FileKind, among: Files = files.value): string[] {
  return [...among.keys()].filter((name) => kindOf(name) === kind);
}

/** Keeps a file without touching any other, and returns the name that it has. */
export function keep(name: string, content: Content): string {
  for (let copy = 1; ; copy++) {
    const candidate = copy === 1 ? name : name.replace(/\.\w+$/, `-${copy}$&`);
    if (!files.peek().has(candidate)) write(candidate, content);
    if (files.peek().get(candidate) === content) return candidate;
  }
}

/** A file, and those that it names, at any remove. */
export function withCompanions(name: string): string[] {
  const found = new Set([name]);
  for (const known of found) {
    const text = textIn(known);
    for (const other of files.value.keys()) {
      if (text.includes(other) || text.includes(encodeURI(other))) found.add(other);
    }
  }
  return [...found];
}

followOtherTabs("file:", remember);
void storedPictures().then((pictures) => {
  for (const [name, bytes] of pictures) remember(name, bytes);
});
