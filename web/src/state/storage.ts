// The browser's storage, which may be full or switched off.

import { computed, signal } from "@preact/signals";
import * as database from "idb-keyval";

const PREFIX = "spellodds:";

/** The keys whose latest values are only in memory. */
const refused = signal<ReadonlySet<string>>(new Set());
export const isWorkAtRisk = computed(() => [...refused.value].some((key) => key.startsWith("file:")));

function note(key: string, wasRefused: boolean): void {
  const others = [...refused.peek()].filter((other) => other !== key);
  refused.value = new Set(wasRefused ? [...others, key] : others);
}

export function store(key: string, text: string | undefined): void {
  try {
    if (text === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, text);
    note(key, false);
  } catch {
    note(key, text !== undefined);
  }
}

/** By the rest of their keys. */
export function storedUnder(start: string): Map<string, string> {
  try {
    const own = Object.entries<string>(localStorage).filter(([key]) => key.startsWith(PREFIX + start));
    return new Map(own.map(([key, text]) => [key.slice(PREFIX.length + start.length), text]));
  } catch {
    return new Map();
  }
}

/** Hears what other tabs store. */
export function followOtherTabs(start: string, hear: (rest: string, text: string | undefined) => void): void {
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(PREFIX + start)) hear(key.slice(PREFIX.length + start.length), newValue ?? undefined);
  });
}

// Pictures are too large for localStorage, which is used for the rest because it saves before a tab can close.
const pictures = (): database.UseStore => database.createStore("spellodds", "pictures");

export async function storePicture(name: string, bytes: Uint8Array | undefined): Promise<void> {
  try {
    await (bytes ? database.set(name, bytes, pictures()) : database.del(name, pictures()));
    note(`file:${name}`, false);
  } catch {
    note(`file:${name}`, bytes !== undefined);
  }
}

export async function storedPictures(): Promise<[string, Uint8Array][]> {
  try {
    return await database.entries(pictures());
  } catch {
    return [];
  }
}

addEventListener("beforeunload", (event) => {
  if (isWorkAtRisk.peek()) event.preventDefault();
});
