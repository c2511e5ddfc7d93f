// A link carries a piece of work in its fragment, which browsers send to no server.
// `#s=` is JSON, deflated with its checksum, in URL-safe base64. Links that were given out must keep opening.

import { standingAlone } from "./earlier";
import { complain, say } from "./messages";
import { isFileName, kindOf } from "./names";
import { GAP } from "./pictures";
import { add, type Piece, read, settingsIn } from "./pieces";
import { goHome, goToPiece, piece, questions, spotHere, spotOf } from "./place";
import { titleOf } from "./shipped";

type Pairs = [name: string, text: string][];
/** The first release sent one question, with its file first. A picture has no text. */
type Cargo = { files: Pairs } & ({ question: string; inputs: Pairs } | { piece: Omit<Piece, "files"> });

const MARK = "#s=";
const MOST_BYTES = 1_000_000;
const TOO_LARGE = new Error("it holds more than 1 MB");

export async function linkToHere(): Promise<string> {
  const { files, ...rest } = read(piece.value);
  const sent: Pairs = [...files].map(([name, text]) => [name, kindOf(name) === "picture" ? GAP : text]);
  const cargo: Cargo = { files: sent, piece: { ...rest, spot: spotHere() } };
  const json = new Blob([JSON.stringify(cargo)]);
  if (json.size > MOST_BYTES) throw TOO_LARGE;
  const bytes = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
  return location.href.split("#")[0] + MARK + base64.replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "");
}

async function inflated(fragment: string): Promise<Cargo> {
  if (fragment.length > 2 * MOST_BYTES) throw TOO_LARGE;
  const bytes = Uint8Array.from(atob(fragment.replace(/-/g, "+").replace(/_/g, "/")), (letter) => letter.charCodeAt(0));
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, onward) {
      size += chunk.length;
      if (size > MOST_BYTES) throw TOO_LARGE;
      onward.enqueue(chunk);
    },
  });
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
  return await new Response(stream).json().catch((error) => {
    throw size > MOST_BYTES ? TOO_LARGE : error;
  });
}

/** Chat programs leave a last `_` or `-` out of a link. The checksum tells which it was. */
async function unpack(fragment: string): Promise<Cargo> {
  for (const lost of ["", "_", "-"]) {
    try {
      return await inflated(fragment + lost);
    } catch (error) {
      if (error === TOO_LARGE) throw error;
    }
  }
  throw new Error("not a cargo");
}

function pieceIn(cargo: Cargo): Piece {
  if (!cargo.files.every(([name]) => isFileName(name))) throw new Error("not a file");
  const files = new Map(
    cargo.files.map(([name, text]) => [name, kindOf(name) === "picture" ? GAP : text.replace(/\r\n?/g, "\n")]),
  );
  if ("piece" in cargo) return { name: String(cargo.piece.name), files, ...settingsIn(cargo.piece) };

  const [shown = "", text = ""] = cargo.files[0] ?? [];
  const name = titleOf(shown, text) || (questions.find(({ id }) => id === cargo.question)?.name ?? "A link");
  const inputs = cargo.inputs.length > 0 ? { [`${cargo.question}/${shown}`]: Object.fromEntries(cargo.inputs) } : {};
  for (const [, picture = ""] of text.matchAll(/\]\(<?([^)>]+\.(?:png|jpe?g))/gi)) {
    files.set(decodeURI(picture).replace(/.*\//, ""), GAP);
  }
  const spot = { ...spotOf(shown), question: cargo.question };
  return standingAlone({ name, files, ...settingsIn({ inputs, spot }) });
}

export function hasALink(): boolean {
  return location.hash.startsWith(MARK);
}

export async function openLink(): Promise<void> {
  if (!hasALink()) return;
  try {
    const sent = pieceIn(await unpack(location.hash.slice(MARK.length)));
    goToPiece(add(sent, "user"), sent.spot, "replaceState");
    const gaps = [...sent.files.keys()].filter((name) => kindOf(name) === "picture");
    if (gaps.length > 0)
      say(`A link holds no pictures, so there is a gap for ${gaps.join(", ")}. Drop it here to fill it.`);
  } catch (error) {
    const cause = error === TOO_LARGE ? TOO_LARGE.message : "it is cut short or damaged";
    goHome("replaceState");
    complain(`This link cannot be opened: ${cause}. Ask for the file itself.`);
  }
}
