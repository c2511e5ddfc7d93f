// Files to and from the user's disk.

import { textOf } from "../engine/wasm";
import { asFileName, piecesIn, zipOf } from "./archive";
import { change } from "./changes";
import { complain, say } from "./messages";
import { freeName, isSameName, kindOf, namesIn, type Texts } from "./names";
import { GAP, keepPicture, pictures } from "./pictures";
import { add, nameOf, ofFiles, ownIds, type Piece } from "./pieces";
import { files, goHome, goToPiece, piece, spotOf } from "./place";
import { titleOf } from "./shipped";

/** One byte past the program's own limit for a picture, which is its largest. */
const MOST_BYTES = 30_000_001;

export function saveAs(name: string, content: string | Uint8Array): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function saveFile(name: string): void {
  const text = files.value.get(name) ?? "";
  const content = kindOf(name) === "picture" ? pictures.value.get(text) : text;
  if (content === undefined) complain(`The picture ${name} is not here. Drop it on the page.`);
  else saveAs(name, content);
}

export function savePiece(id: string): void {
  saveAs(`${asFileName(nameOf(id))}.zip`, zipOf([id]));
}

export function saveAll(): void {
  saveAs("spellodds-work.zip", zipOf(ownIds.value));
}

/** What a piece holds for a file. */
function held(name: string, bytes: Uint8Array): string {
  if (kindOf(name) === "picture") return keepPicture(bytes);
  const text = textOf(name, bytes);
  if ("Err" in text) throw new Error(`${text.Err.cause}; ${text.Err.remedy}`);
  return text.Ok.replace(/\r\n?/g, "\n");
}

async function restore(zip: File): Promise<void> {
  const found = piecesIn(zip.name, new Uint8Array(await zip.arrayBuffer()), held);
  if (found.length === 0) throw new Error("it holds no scenario, spreadsheet, article or picture");
  const ids = found.map((one) => add({ ...one, spot: { ...spotOf(shownOf(one.files)), ...one.spot } }, "user"));
  if (ids.length === 1) goToPiece(ids[0] as string);
  else {
    goHome();
    say(`The ${ids.length} pieces of work in ${zip.name} are here now.`);
  }
}

/** The file that is most worth showing, or "". */
function shownOf(all: Texts): string {
  const firstOf = (kind: string): string | undefined => [...all.keys()].find((name) => kindOf(name) === kind);
  return firstOf("article") ?? firstOf("scenario") ?? "";
}

function addToPiece(picked: Texts): void {
  const all = new Map(files.value);
  const news: string[] = [];
  for (const [name, text] of picked) {
    const twin = [...all.keys()].find((own) => isSameName(own, name));
    const clashes = twin !== undefined && all.get(twin) !== text && all.get(twin) !== GAP;
    const keepsBoth = clashes && !confirm(`Replace the ${twin} of this work? Cancel keeps both.`);
    const now = keepsBoth ? freeName(name, [...all.keys()]) : (twin ?? name);
    all.set(now, text);
    const isCited = [...all.values()].some((other) => namesIn(other, [now]).size > 0);
    const use = kindOf(name) === "sheet" ? "Pick it in the form, under “Take from a spreadsheet”." : "Insert cites it.";
    news.push(`${now} is in this work now. ${isCited ? "" : use}`);
  }
  change(() => ({ files: all }));
  say(news.join(" "));
}

/** Whether they belong with the piece in hand: they cannot stand alone, or it cites one and lacks it. */
function belongHere(picked: Texts): boolean {
  const shown = shownOf(picked);
  const isLacked = (text: string): boolean => !files.value.has(shown) && namesIn(text, [shown]).size > 0;
  return piece.value !== "" && (shown === "" || [...files.value.values()].some(isLacked));
}

export async function openFiles(all: File[], where: "in this piece" | "where they belong"): Promise<void> {
  const picked: Texts = new Map();
  const troubles: string[] = [];
  for (const one of all) {
    try {
      if (/\.zip$/i.test(one.name)) await restore(one);
      else if (!kindOf(one.name)) {
        throw new Error(
          "it is not a scenario (.toml), spreadsheet (.csv), article (.md), AnyDice program (.anydice), picture (.png, .jpg) or zip",
        );
      } else picked.set(one.name, held(one.name, new Uint8Array(await one.slice(0, MOST_BYTES).arrayBuffer())));
    } catch (error) {
      troubles.push(`${one.name} cannot be opened: ${(error as Error).message}.`);
    }
  }
  if (picked.size > 0 && (where === "in this piece" || belongHere(picked))) addToPiece(picked);
  else if (picked.size > 0) {
    const shown = shownOf(picked) || ([...picked.keys()][0] as string);
    const text = picked.get(shown) ?? "";
    const isAProgram = kindOf(shown) === "program";
    const inputs: Piece["inputs"] = isAProgram ? { "dice/": { formulas: text } } : {};
    const id = add({ ...ofFiles(titleOf(shown, text), picked), inputs }, "user");
    goToPiece(id, isAProgram ? { question: "dice" } : spotOf(shown));
  }
  if (troubles.length > 0) complain(troubles.join(" "));
}
