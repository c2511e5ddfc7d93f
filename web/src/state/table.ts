// Play at the table. The log of rolls and choices is an input like any other, so it is stored, linked and undone.

import { computed, signal } from "@preact/signals";
import { inputs, setInputs } from "./settings";

function newLuck(): string {
  return `${crypto.getRandomValues(new Uint32Array(1))[0]}`;
}

/** The seed of the page's own dice. */
export const luck = signal(newLuck());
export const log = computed(() => inputs.value.log ?? "");

export function setLog(entries: string[]): void {
  setInputs({ log: entries.join("\n") });
}

export function startAgain(): void {
  luck.value = newLuck();
  setLog([]);
}
