// The browser's storage, which other tabs share, and which may be full or switched off. Each key is a signal.

import { batch, computed, type Signal, signal } from "@preact/signals";

const PREFIX = "spellodds:";

const cells = new Map<string, Signal<string | undefined>>();
/** The keys that have a value. */
export const keys = signal<ReadonlySet<string>>(new Set());
/** The keys whose latest values are only in memory. */
const refused = signal<ReadonlySet<string>>(new Set());
export const isWorkAtRisk = computed(() => refused.value.size > 0);

function mark(set: Signal<ReadonlySet<string>>, key: string, isIn: boolean): void {
  if (set.peek().has(key) === isIn) return;
  const others = [...set.peek()].filter((other) => other !== key);
  set.value = new Set(isIn ? [...others, key] : others);
}

export function noteRefusal(key: string, wasRefused: boolean): void {
  mark(refused, key, wasRefused);
}

export function cell(key: string): Signal<string | undefined> {
  const found = cells.get(key) ?? signal<string | undefined>(undefined);
  cells.set(key, found);
  return found;
}

function remember(key: string, text: string | undefined): void {
  batch(() => {
    cell(key).value = text;
    mark(keys, key, text !== undefined);
  });
}

/** With no text, the key is removed. */
export function store(key: string, text: string | undefined): void {
  try {
    if (text === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, text);
    noteRefusal(key, false);
  } catch {
    noteRefusal(key, text !== undefined);
  }
  remember(key, text);
}

export function storedJson<T>(key: string): Partial<T> {
  return JSON.parse(cell(key).value ?? "{}");
}

/** The rest of each key that starts so. */
export function keysUnder(start: string): string[] {
  return [...keys.value].filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));
}

function catchUp(): void {
  try {
    const own = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    batch(() => {
      for (const key of new Set([...keys.peek(), ...own.map((key) => key.slice(PREFIX.length))])) {
        if (!refused.peek().has(key)) remember(key, localStorage.getItem(PREFIX + key) ?? undefined);
      }
    });
  } catch {
    // Storage is switched off, which the first attempt to store will tell the user.
  }
}

catchUp();
addEventListener("storage", catchUp);
// A page that Back brings out of the browser's cache has missed what other tabs stored.
addEventListener("pageshow", catchUp);
addEventListener("beforeunload", (event) => {
  if (isWorkAtRisk.peek()) event.preventDefault();
});
