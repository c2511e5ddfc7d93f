// Pieces of work. Each has its own files and settings, under keys that start `work/ID/`, and can cite no other's.

import { batch, computed } from "@preact/signals";
import type { CsvStyle, Ink } from "../protocol";
import { kindOf, type Texts } from "./names";
import { GAP, keepOnlyPictures, newKey } from "./pictures";
import { cell, keysUnder, store, storedJson } from "./storage";

/** What is in the controls of one question, by their ids. */
export type Inputs = Record<string, string>;
export type Looks = { ink: Ink; csvStyle: CsvStyle };
/** The question, and the files in hand. */
export type Spot = { question: string; scenario: string; article: string };

/** `inputs` are by topic, which is a question and its file: `level/cure.toml`. */
export type Piece = {
  name: string;
  files: Texts;
  inputs: Record<string, Inputs>;
  looks: Partial<Looks>;
  spot: Partial<Spot>;
};

/** Its keys, without the `work/ID/`. */
export const KEYS = {
  name: "name",
  order: "order",
  looks: "looks",
  spot: "spot",
  /** An example or starter that was only looked at is not listed as the user's work. */
  isUntouched: "untouched",
  file: (name: string): string => `file/${name}`,
  inputs: (topic: string): string => `inputs/${topic}`,
};

export function keyOf(id: string, key: string): string {
  return `work/${id}/${key}`;
}

export function exists(id: string): boolean {
  return cell(keyOf(id, KEYS.name)).value !== undefined;
}

export function nameOf(id: string): string {
  return cell(keyOf(id, KEYS.name)).value ?? "";
}

const ids = computed(() => {
  const named = keysUnder("work/").map((key) => key.split("/"));
  return named.flatMap(([id, key]) => (id && key === KEYS.name ? [id] : [])).sort();
});

/** The newest is first. */
export const ownIds = computed(() => ids.value.filter((id) => !cell(keyOf(id, KEYS.isUntouched)).value).reverse());

export function filesOf(id: string): Texts {
  const order: string[] = JSON.parse(cell(keyOf(id, KEYS.order)).value ?? "[]");
  return new Map(order.map((name) => [name, cell(keyOf(id, KEYS.file(name))).value ?? GAP]));
}

export function read(id: string): Piece {
  const topics = keysUnder(keyOf(id, KEYS.inputs(""))).sort();
  return {
    name: nameOf(id),
    files: filesOf(id),
    inputs: Object.fromEntries(topics.map((topic) => [topic, storedJson(keyOf(id, KEYS.inputs(topic))) as Inputs])),
    looks: storedJson(keyOf(id, KEYS.looks)),
    spot: storedJson(keyOf(id, KEYS.spot)),
  };
}

/** What is stored for a piece, other than its spot. */
export function entriesOf({ name, files, inputs, looks }: Piece): Map<string, string> {
  return new Map([
    ...[...files].map(([file, text]) => [KEYS.file(file), text] as const),
    ...Object.entries(inputs).map(([topic, own]) => [KEYS.inputs(topic), JSON.stringify(own)] as const),
    [KEYS.order, JSON.stringify([...files.keys()])],
    [KEYS.looks, JSON.stringify(looks)],
    [KEYS.name, name],
  ]);
}

function isLike(one: Piece, other: Piece): boolean {
  const [these, those] = [entriesOf(one), entriesOf({ ...other, name: one.name })];
  return these.size === those.size && [...these].every(([key, text]) => those.get(key) === text);
}

export function freePieceName(name: string): string {
  const taken = ownIds.value.map(nameOf);
  for (let copy = 1; ; copy++) {
    const candidate = copy === 1 ? name : `${name} (${copy})`;
    if (!taken.includes(candidate)) return candidate;
  }
}

export type Origin = "shipped" | "user";

/** Keeps a piece, unless its like is here already, and gives its id. No other piece is changed. */
export function add(piece: Piece, origin: Origin): string {
  const isItsName = (id: string): boolean =>
    nameOf(id).replace(/ \(\d+\)$/, "") === piece.name.replace(/ \(\d+\)$/, "");
  const twin = ids.value.find((id) => isItsName(id) && isLike(read(id), piece));
  const id = twin ?? newKey();
  batch(() => {
    if (twin) {
      if (origin === "user") store(keyOf(id, KEYS.isUntouched), undefined);
      return;
    }
    const entries = entriesOf({ ...piece, name: freePieceName(piece.name) });
    if (origin === "shipped") store(keyOf(id, KEYS.isUntouched), "yes");
    store(keyOf(id, KEYS.spot), JSON.stringify(piece.spot));
    for (const [key, text] of entries) store(keyOf(id, key), text);
  });
  return id;
}

export function remove(id: string): void {
  batch(() => {
    for (const key of keysUnder(keyOf(id, ""))) store(keyOf(id, key), undefined);
  });
  const files = ids.value.flatMap((other) => [...filesOf(other)]);
  keepOnlyPictures(new Set(files.filter(([name]) => kindOf(name) === "picture").map(([, key]) => key)));
}

export function ofFiles(name: string, files: Texts): Piece {
  return { name, files, inputs: {}, looks: {}, spot: {} };
}

/** Keeps of some JSON from outside only what is a table of texts. */
export function textsIn(value: unknown): Record<string, string> {
  return Object.fromEntries(Object.entries(value ?? {}).filter(([, text]) => typeof text === "string"));
}

/** The settings that a link or a zip holds, which may be anything. */
export function settingsIn(json: Partial<Record<keyof Piece, unknown>>): Pick<Piece, "inputs" | "looks" | "spot"> {
  const { ink, csvStyle } = textsIn(json.looks);
  return {
    inputs: Object.fromEntries(Object.entries(json.inputs ?? {}).map(([topic, own]) => [topic, textsIn(own)])),
    looks: {
      ink: (["colour", "mono"] as const).find((own) => own === ink),
      csvStyle: (["plain", "excel", "semicolon"] as const).find((own) => own === csvStyle),
    },
    spot: textsIn(json.spot),
  };
}
