// Every change to the piece in hand passes through here, so that one Undo takes back any of them.

import { batch, computed, signal } from "@preact/signals";
import { complain } from "./messages";
import { entriesOf, KEYS, keyOf, type Piece, read } from "./pieces";
import { piece } from "./place";
import { cell, store } from "./storage";

type Change = { before: string | undefined; after: string | undefined };
/** Changes of one `burst` that follow each other are one step, as the keys typed in one field are. */
type Step = { changes: Map<string, Change>; burst?: unknown };
type Past = { done: Step[]; undone: Step[] };

const MOST_STEPS = 200;
const pasts = signal<Record<string, Past>>({});
const past = computed(() => pasts.value[piece.value] ?? { done: [], undone: [] });

export const canUndo = computed(() => past.value.done.length > 0);
export const canRedo = computed(() => past.value.undone.length > 0);

let hasAskedToLast = false;

function take(changes: Step["changes"], side: keyof Change, now: Past): void {
  batch(() => {
    pasts.value = { ...pasts.value, [piece.value]: now };
    store(keyOf(piece.value, KEYS.isUntouched), undefined);
    for (const [key, change] of changes) store(key, change[side]);
  });
}

export function change(edit: (old: Piece) => Partial<Piece>, burst?: unknown): void {
  const old = read(piece.value);
  const [before, after] = [entriesOf(old), entriesOf({ ...old, ...edit(old) })];
  const changes: Step["changes"] = new Map();
  for (const key of new Set([...after.keys(), ...before.keys()])) {
    if (before.get(key) === after.get(key)) continue;
    changes.set(keyOf(piece.value, key), { before: before.get(key), after: after.get(key) });
  }
  if (changes.size === 0) return;
  const done = past.value.done.slice(-MOST_STEPS);
  const earlier = burst !== undefined && done.at(-1)?.burst === burst ? done.pop() : undefined;
  const whole = new Map(changes);
  for (const [key, first] of earlier?.changes ?? [])
    whole.set(key, { ...(changes.get(key) ?? first), before: first.before });
  take(changes, "after", { done: [...done, { changes: whole, burst }], undone: [] });
  // Some browsers ask the user, so this waits until there is something to lose.
  if (!hasAskedToLast) void navigator.storage?.persist?.();
  hasAskedToLast = true;
}

function retrace(step: Step | undefined, side: keyof Change, now: (step: Step) => Past): void {
  if (!step) return;
  const present = side === "before" ? "after" : "before";
  if ([...step.changes].some(([key, change]) => cell(key).value !== change[present])) {
    complain("Another tab has changed this since, so it was left as it is.");
  } else {
    take(step.changes, side, now({ changes: step.changes }));
  }
}

export function undo(): void {
  const { done, undone } = past.value;
  retrace(done.at(-1), "before", (step) => ({ done: done.slice(0, -1), undone: [...undone, step] }));
}

export function redo(): void {
  const { done, undone } = past.value;
  retrace(undone.at(-1), "after", (step) => ({ done: [...done, step], undone: undone.slice(0, -1) }));
}

const PAUSE_MS = 1000;
let typing = { where: "", at: 0 };

/** A burst that lasts until the user pauses, or types somewhere else. */
export function burstOfTyping(where: string): unknown {
  if (typing.where !== where || Date.now() - typing.at > PAUSE_MS) typing = { where, at: 0 };
  typing.at = Date.now();
  return typing;
}
