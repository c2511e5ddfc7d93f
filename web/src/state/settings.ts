// What is in the controls of the question in hand, and how the piece's figures look.

import { computed } from "@preact/signals";
import { change } from "./changes";
import { type Inputs, KEYS, keyOf, type Looks } from "./pieces";
import { piece, topic } from "./place";
import { storedJson } from "./storage";

export const inputs = computed(() => storedJson(keyOf(piece.value, KEYS.inputs(topic.value))) as Inputs);

const looks = computed(() => storedJson<Looks>(keyOf(piece.value, KEYS.looks)));
export const ink = computed(() => looks.value.ink ?? "colour");
export const csvStyle = computed(() => looks.value.csvStyle ?? "plain");

export function setInputs(changes: Inputs, burst?: unknown): void {
  change((old) => ({ inputs: { ...old.inputs, [topic.value]: { ...inputs.value, ...changes } } }), burst);
}

export function setLooks(changes: Partial<Looks>): void {
  change(() => ({ looks: { ink: ink.value, csvStyle: csvStyle.value, ...changes } }));
}
