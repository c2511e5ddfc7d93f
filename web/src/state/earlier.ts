// Browser storage 1 and its links, which had one heap of files laid over the examples.

import { kindOf, type Texts, withCompanions } from "./names";
import { pictures, picturesLoaded } from "./pictures";
import { add, type Inputs, type Piece, type Spot, settingsIn } from "./pieces";
import { shipped } from "./shipped";
import { cell, isWorkAtRisk, keysUnder, store, storedJson } from "./storage";

const BOOKLET = "booklet/";
const TAKEN_OVER = "taken-over";

/** A booklet's ticks were kept by labels that end in a file's name, and only the first scenario began ticked. */
function chaptersOf(inputs: Inputs, heap: Texts): string[] {
  const scenarios = [...heap.keys()].filter((name) => kindOf(name) === "scenario");
  return scenarios.filter((name, index) => {
    const tick = Object.entries(inputs).findLast(([label]) => label.endsWith(` (${name})`))?.[1];
    return tick ? tick === "true" : index === 0;
  });
}

/** Gives a piece the examples that it used, so that it no longer rests on them. */
export function standingAlone(piece: Piece): Piece {
  const heap = new Map([...piece.files, ...[...shipped].filter(([name]) => !piece.files.has(name))]);
  const booklet = piece.inputs[BOOKLET] ?? (piece.spot.question === "booklet" ? {} : undefined);
  const chapters = booklet ? chaptersOf(booklet, heap) : [];
  const asked = Object.keys(piece.inputs).map((topic) => topic.slice(topic.indexOf("/") + 1));
  const inHand = piece.spot.question === "article" ? piece.spot.article : piece.spot.scenario;
  const files = withCompanions([...piece.files.keys(), ...chapters, ...asked, inHand ?? ""], heap);
  if (!booklet) return { ...piece, files };
  const scenarios = [...files.keys()].filter((name) => kindOf(name) === "scenario");
  const ticks = Object.fromEntries(scenarios.map((name) => [`chapter:${name}`, `${chapters.includes(name)}`]));
  return { ...piece, files, inputs: { ...piece.inputs, [BOOKLET]: { ...booklet, ...ticks } } };
}

function checksum(text: string): string {
  let sum = 0;
  for (let index = 0; index < text.length; index++) sum = (Math.imul(sum, 31) + text.charCodeAt(index)) | 0;
  return `${sum}`;
}

/** Makes a piece of the old storage, which stays for any older page. Gives its id, unless that was done before. */
export async function takeOverEarlierWork(): Promise<string | undefined> {
  if (cell("place").value === undefined && keysUnder("file:").length === 0) return undefined;
  const names = keysUnder("file:").sort();
  const texts = names.map((name) => [name, cell(`file:${name}`).value ?? ""] as const);
  const mark = checksum(JSON.stringify([texts, cell("inputs").value]));
  if (cell(TAKEN_OVER).value === mark) return undefined;

  await picturesLoaded;
  // There, a picture's key was its name.
  const pictureNames = [...pictures.value.keys()].filter((key) => kindOf(key) === "picture");
  const files = new Map([...texts, ...pictureNames.map((name) => [name, name] as const)]);
  const settings = settingsIn({ inputs: storedJson("inputs"), spot: storedJson<Spot>("place") });
  const id = add(standingAlone({ name: "Earlier work", files, ...settings }), "user");
  if (!isWorkAtRisk.value) store(TAKEN_OVER, mark);
  return id;
}
