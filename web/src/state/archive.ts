// Pieces of work in a zip: a folder for each, with its files as they are and its settings in `spellodds.json`.

import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { isFileName, kindOf } from "./names";
import { GAP, pictures } from "./pictures";
import { type Piece, read, settingsIn } from "./pieces";

const SETTINGS = "spellodds.json";
const MOST_BYTES = 300_000_000;

export function asFileName(words: string): string {
  return (
    words
      .replace(/[^\p{L}\p{N} ()_-]+/gu, "-")
      .slice(0, 60)
      .trim() || "work"
  );
}

export function zipOf(ids: string[]): Uint8Array {
  const entries: Record<string, Uint8Array> = {};
  for (const [index, id] of ids.toReversed().entries()) {
    const { files, ...rest } = read(id);
    const folder = `${index + 1} ${asFileName(rest.name)}`;
    entries[`${folder}/${SETTINGS}`] = strToU8(JSON.stringify({ ...rest, order: [...files.keys()] }, null, 2));
    for (const [name, text] of files) {
      const bytes = kindOf(name) === "picture" ? pictures.value.get(text) : strToU8(text);
      if (bytes) entries[`${folder}/${name}`] = bytes;
    }
  }
  return zipSync(entries);
}

/** Each folder that has files of ours is a piece. `textOf` makes of a file what a piece holds. */
export function piecesIn(
  zipName: string,
  zip: Uint8Array,
  textOf: (name: string, bytes: Uint8Array) => string,
): Piece[] {
  let size = 0;
  const entries = unzipSync(zip, {
    filter({ name, originalSize }) {
      size += originalSize;
      if (size > MOST_BYTES) throw new Error("it holds more than 300 MB");
      // A Mac adds a hidden twin of each file.
      return !name.startsWith("__MACOSX/");
    },
  });
  const folders = Map.groupBy(Object.keys(entries), (path) => path.replace(/[^/]*$/, ""));
  return [...folders].flatMap(([folder, paths]) => {
    const settings = JSON.parse(strFromU8(entries[folder + SETTINGS] ?? strToU8("{}")));
    const present = paths.map((path) => path.slice(folder.length));
    const files = new Map<string, string>();
    for (const name of [...(settings.order ?? []), ...present].filter(isFileName)) {
      const bytes = entries[folder + name];
      if (!files.has(name) && (bytes || kindOf(name) === "picture")) files.set(name, bytes ? textOf(name, bytes) : GAP);
    }
    const name = String(settings.name ?? (folder.slice(0, -1) || zipName.replace(/\.zip$/i, "")));
    return files.size > 0 || settings.name ? [{ name, files, ...settingsIn(settings) }] : [];
  });
}
