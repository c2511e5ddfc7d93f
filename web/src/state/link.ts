// A link carries its files in its fragment, which browsers send to no server.
// `#s=` is JSON, deflated with its checksum, in URL-safe base64. Links that were given out must keep opening.

import { batch } from "@preact/signals";
import { type FileKind, keep, kindOf, textIn, withCompanions } from "./files";
import { complain, say } from "./messages";
import { file, go, inputs, placeFor, question, setInputs } from "./place";

type Pairs = [name: string, text: string][];
/** The first file is the one to show. */
type Cargo = { question: string; files: Pairs; inputs: Pairs };

const MARK = "#s=";
const MOST_BYTES = 1_000_000;
const MOST_FILES = 50;
const TOO_LARGE = new Error("it holds more than 1 MB");

export async function linkToHere(): Promise<string> {
  const names = file.value ? withCompanions(file.value).filter((name) => kindOf(name) !== "picture") : [];
  const files: Pairs = names.map((name) => [name, textIn(name)]);
  const cargo: Cargo = { question: question.value.id, files, inputs: Object.entries(inputs.value) };
  const json = new Blob([JSON.stringify(cargo)]);
  if (json.size > MOST_BYTES) throw TOO_LARGE;
  const bytes = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
  return location.href.split("#")[0] + MARK + base64.replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "");
}

function arePairs(value: unknown): value is Pairs {
  const isPair = (pair: unknown): boolean =>
    Array.isArray(pair) && pair.length === 2 && pair.every((part) => typeof part === "string");
  return Array.isArray(value) && value.length <= MOST_FILES && value.every(isPair);
}

async function unpack(fragment: string): Promise<Cargo> {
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
  const cargo = await new Response(stream).json().catch((error) => {
    throw size > MOST_BYTES ? TOO_LARGE : error;
  });
  const isText = ([name]: Pairs[number]): boolean => /^[^/\\]{1,200}\.(toml|csv|md)$/.test(name);
  if (arePairs(cargo.files) && cargo.files.every(isText) && arePairs(cargo.inputs)) return cargo;
  throw new Error("not a cargo");
}

/** A file whose name is taken gets another, and the files that name it follow. Returns the new names. */
function keepAll(files: Pairs): Map<string, string> {
  const names = new Map<string, string>();
  for (const kind of ["sheet", "scenario", "article"] satisfies FileKind[]) {
    const renamed = [...names].filter(([old, now]) => old !== now);
    for (const [name, sent] of files.filter(([name]) => kindOf(name) === kind)) {
      let text = sent.replace(/\r\n?/g, "\n");
      for (const [old, now] of renamed) {
        const isWholeName = (at: number): boolean => !/[\w-]/.test(text.charAt(at - 1));
        text = text.replaceAll(old, (found, at) => (isWholeName(at) ? now : found));
      }
      names.set(name, keep(name, text));
    }
  }
  return names;
}

export async function openLink(): Promise<void> {
  if (!location.hash.startsWith(MARK)) return;
  try {
    const cargo = await unpack(location.hash.slice(MARK.length));
    batch(() => {
      const sent = cargo.files[0]?.[0] ?? "";
      const name = keepAll(cargo.files).get(sent);
      go({ ...(name ? placeFor(name) : {}), question: String(cargo.question) }, "replaceState");
      setInputs(Object.fromEntries(cargo.inputs));
      if (name && name !== sent) say(`There is another ${sent} here, so the link’s is kept as ${name}.`);
    });
  } catch (error) {
    const cause = error === TOO_LARGE ? TOO_LARGE.message : "it is cut short or damaged";
    complain(`This link cannot be opened: ${cause}. Ask for the file itself. What you see is not from the link.`);
    go({}, "replaceState");
  }
}
