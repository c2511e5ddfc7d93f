// Where this tab is: a piece of work, a question, the files in hand and the pane in view. Back retraces it.

import { computed, signal } from "@preact/signals";
import { catalogue } from "../engine/wasm";
import type { Question } from "../protocol";
import { message } from "./messages";
import { type FileKind, kindOf } from "./names";
import { exists, filesOf, KEYS, keyOf, type Spot } from "./pieces";
import { cell, store, storedJson } from "./storage";

export type Pane = "answer" | "form" | "text";
type Place = Partial<Spot> & { piece: string; pane?: Pane };
type How = "pushState" | "replaceState";

const HOME: Place = { piece: "" };
const LAST_PIECE = "last-piece";
const wanted = signal<Place>(HOME);

/** The id of the piece in hand, or "" on the opening screen. */
export const piece = computed(() => (exists(wanted.value.piece) ? wanted.value.piece : ""));
export const files = computed(() => filesOf(piece.value));

export function namesOf(kind: FileKind): string[] {
  return [...files.value.keys()].filter((name) => kindOf(name) === kind);
}

function inHand(kind: "scenario" | "article"): string {
  const names = namesOf(kind);
  return names.find((name) => name === wanted.value[kind]) ?? names[0] ?? "";
}

export const questions = catalogue.questions.filter(({ role }) => role !== "Helper");
export const question = computed(
  () => questions.find(({ id }) => id === wanted.value.question) ?? (questions[0] as Question),
);
export const scenario = computed(() => inHand("scenario"));
/** The file beside the question, or "" if it needs none or there is none. */
export const file = computed(() => (question.value.subject === "nothing" ? "" : inHand(question.value.subject)));
export const text = computed(() => files.value.get(file.value) ?? "");
export const lacksAFile = computed(() => question.value.subject !== "nothing" && !file.value);
export const topic = computed(() => `${question.value.id}/${file.value}`);
export const pane = computed<Pane>(() => {
  const asked = file.value ? (wanted.value.pane ?? "answer") : "answer";
  return asked === "form" && question.value.subject === "article" ? "text" : asked;
});

export function spotHere(): Spot {
  return { question: question.value.id, scenario: scenario.value, article: inHand("article") };
}

function arrive(place: Place, how: How): void {
  if (place.piece !== wanted.peek().piece) message.value = null;
  wanted.value = place;
  history[how](place, "", location.href.split("#")[0]);
  if (!piece.value) return;
  store(keyOf(piece.value, KEYS.spot), JSON.stringify(spotHere()));
  store(LAST_PIECE, piece.value);
}

export function go(change: Partial<Spot> & { pane?: Pane }, how: How = "pushState"): void {
  arrive({ ...wanted.value, ...change }, how);
}

/** Opens a piece where it was left, unless told otherwise. */
export function goToPiece(id: string, change: Partial<Spot> & { pane?: Pane } = {}, how: How = "pushState"): void {
  arrive({ ...storedJson<Spot>(keyOf(id, KEYS.spot)), ...change, piece: id }, how);
}

export function goHome(how: How = "pushState"): void {
  arrive(HOME, how);
}

/** Shows a file with a question that suits it. */
export function spotOf(name: string): Partial<Spot> {
  const subject = kindOf(name) === "article" ? "article" : "scenario";
  return { [subject]: name, question: questions.find((other) => other.subject === subject)?.id };
}

/** Goes back to where this tab was, or else to the last piece, with the opening screen behind it. */
export function resume(): void {
  if (typeof history.state?.piece === "string" && (history.state.piece === "" || exists(history.state.piece))) {
    wanted.value = history.state;
    return;
  }
  const last = cell(LAST_PIECE).value ?? "";
  goHome("replaceState");
  if (exists(last)) goToPiece(last);
}

addEventListener("popstate", ({ state }) => {
  if (typeof state?.piece !== "string") return;
  wanted.value = state;
  if (piece.value) store(LAST_PIECE, piece.value);
});
