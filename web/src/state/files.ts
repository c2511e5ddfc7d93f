// What can be done with the files of the piece in hand.

import { batch } from "@preact/signals";
import { change } from "./changes";
import { complain, say } from "./messages";
import { freeName, isFileName, isSameName, kindOf, renamed, type Texts } from "./names";
import type { Inputs, Piece } from "./pieces";
import { file, files, go, spotHere } from "./place";

export function write(name: string, text: string, burst?: unknown): void {
  change((old) => ({ files: new Map([...old.files, [name, text]]) }), burst);
}

export function removeFile(name: string): void {
  change((old) => ({ files: new Map([...old.files].filter(([own]) => own !== name)) }));
}

export function moveFile(name: string, by: number): void {
  const all = [...files.value];
  const from = all.findIndex(([own]) => own === name);
  all.splice(from + by, 0, ...all.splice(from, 1));
  change(() => ({ files: new Map(all) }));
}

/** A name is the end of a topic or of a control's id, or is a control's value. */
function inputsAfterRenaming(all: Piece["inputs"], old: string, now: string): Piece["inputs"] {
  const follow = (words: string): string => words.replace(/[^/:]*$/, (last) => (last === old ? now : last));
  const within = (own: Inputs): Inputs =>
    Object.fromEntries(Object.entries(own).map(([id, value]) => [follow(id), value === old ? now : value]));
  return Object.fromEntries(Object.entries(all).map(([topic, own]) => [follow(topic), within(own)]));
}

export function renameFile(old: string, typed: string): void {
  const now = kindOf(typed) === kindOf(old) ? typed : typed + old.slice(old.lastIndexOf("."));
  if (!isFileName(now) || /["':{}]/.test(now)) {
    complain(`A file cannot be called ${now}. Keep the name short, and leave out quotes and / \\ : { }.`);
  } else if ([...files.value.keys()].some((other) => other !== old && isSameName(other, now))) {
    complain(`There is a ${now} here already. Choose another name.`);
  } else {
    const spot = Object.entries(spotHere()).map(([key, name]) => [key, name === old ? now : name]);
    batch(() => {
      change((own) => ({ files: renamed(own.files, old, now), inputs: inputsAfterRenaming(own.inputs, old, now) }));
      go(Object.fromEntries(spot), "replaceState");
    });
  }
}

/** Adds files without touching any that is here. The first is always added, and its name is returned. */
export function bring(sent: Texts): string {
  const names = [...sent.keys()];
  let brought = sent;
  // A file that is renamed changes those that name it, which come before it.
  for (const name of names.toReversed()) {
    if (name !== names[0] && files.value.get(name) === brought.get(name)) continue;
    const now = freeName(name, [...files.value.keys(), ...[...brought.keys()].filter((other) => other !== name)]);
    if (now === name) continue;
    brought = renamed(brought, name, now);
    say(`There is a ${name} here already, so the new one is ${now}.`);
  }
  change((old) => ({ files: new Map([...old.files, ...brought]) }));
  return [...brought.keys()][0] ?? file.value;
}
