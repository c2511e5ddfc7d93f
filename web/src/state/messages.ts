// What the page has to say that belongs to no answer.

import { signal } from "@preact/signals";

export const message = signal<{ text: string; isTrouble: boolean } | null>(null);

export function say(text: string): void {
  message.value = { text, isTrouble: false };
}

export function complain(text: string): void {
  message.value = { text, isTrouble: true };
}
