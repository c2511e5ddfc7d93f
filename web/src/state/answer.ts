// Keeps an answer to whatever is being asked: an early one at once, then sharper ones.

import { computed, effect, type Signal, signal, untracked } from "@preact/signals";
import { runErrand } from "../engine/crew";
import { onAllCores } from "../engine/inquiry";
import type { Answer, Interim } from "../engine/news";
import type { Files, Order, Runs } from "../engine/worker";
import type { Control, Hints, Notice, Request, Turn } from "../protocol";
import { complain } from "./messages";
import { kindOf } from "./names";
import { gapFor, pictures } from "./pictures";
import { file, files, lacksAFile, piece, question, topic } from "./place";
import { ink, inputs } from "./settings";
import { luck } from "./table";

export const FIRST_TRIALS = 30_000;
/** An article is slower to set than a key is to press. */
const TYPING_PAUSE_MS = { scenario: 0, nothing: 0, article: 250 };
const BREATH_MS = 120;

/** `matter` is the piece and its topic. An answer stays in view for as long as that is the same. */
type Asked = { matter: string; request: Request; files: Files };
export type Work = { percent: number; control: AbortController };

/** In points. It is a guess until the page has been drawn. */
export const chartWidth = signal(innerWidth < 760 ? 240 : 400);
const attempt = signal(0);

export const matter = computed(() => `${piece.value}/${topic.value}`);

/** The piece's files as the program takes them. */
export const supplies = computed<Files>(() => {
  const contentOf = (name: string, text: string): string | Uint8Array =>
    kindOf(name) === "picture" ? (pictures.value.get(text) ?? gapFor(name)) : text;
  return new Map([...files.value].map(([name, text]) => [name, contentOf(name, text)]));
});

/** A new one for each change, so that what belongs to an older one can be told at once. */
export const asked = computed<Asked>(() => {
  attempt.value;
  return {
    matter: matter.value,
    files: supplies.value,
    request: {
      question: question.value.id,
      file: file.value,
      inputs: { ...inputs.value, luck: luck.value },
      chartWidth: chartWidth.value,
      ink: ink.value,
      csvStyle: "plain",
    },
  };
});

/** The latest news of one kind, which stays until the next, so that the page does not flicker. */
class Latest<T> {
  private readonly last = signal<{ asked: Asked; news: T } | null>(null);
  readonly news = computed(() => (this.last.value?.asked.matter === matter.value ? this.last.value.news : null));
  readonly isCurrent = computed(() => this.last.value?.asked === asked.value);

  set(asked: Asked, news: T): void {
    this.last.value = { asked, news };
  }
}

const lastAnswer = new Latest<Answer>();
const lastNotices = new Latest<Notice[]>();
const lastControls = new Latest<Control[]>();
const lastTurn = new Latest<Turn>();
const lastHints = signal<{ file: string; hints: Hints } | null>(null);
const fileInHand = computed(() => `${piece.value}/${file.value}`);

export const work = signal<Work | null>(null);
export const { news: answer, isCurrent } = lastAnswer;
export const { news: turn, isCurrent: isTurnCurrent } = lastTurn;
export const notices = computed(() => lastNotices.news.value ?? []);
export const mistake = computed(() => notices.value.find(({ isWarning }) => !isWarning));
/** Their places in the text hold only while they are current. */
export const areNoticesCurrent = lastNotices.isCurrent;
export const controls = computed(() => lastControls.news.value ?? []);
export const hints = computed(() => (lastHints.value?.file === fileInHand.value ? lastHints.value.hints : null));

let runs: Runs = new Map();
let runsRestOn: Files = new Map();

export function orderFor({ request, files }: Asked, changes: Partial<Request>): Order {
  const basis = new Map([...files].filter(([name]) => kindOf(name) !== "article"));
  if (basis.size !== runsRestOn.size || [...basis].some(([name, content]) => runsRestOn.get(name) !== content)) {
    [runs, runsRestOn] = [new Map(), basis];
  }
  return { request: { ...request, ...changes }, files, runs };
}

function hear(now: Asked, news: Interim): void {
  if (news.kind === "controls") lastControls.set(now, news.controls);
  else if (news.kind === "turn") lastTurn.set(now, news);
  else if (news.kind === "progress") work.value = work.value && { ...work.value, percent: news.percent };
  else {
    // A mistake stops the reading part way, and the fields that it did not reach should not vanish.
    const kept = news.isWhole ? [] : (hints.peek()?.keysRead ?? null);
    if (kept) lastHints.value = { file: fileInHand.peek(), hints: { ...news, keysRead: [...kept, ...news.keysRead] } };
  }
}

/** Shows the task in `slot` while it runs, from where it can be stopped. */
export async function perform(slot: Signal<Work | null>, task: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const control = new AbortController();
  slot.value = { percent: 0, control };
  try {
    await task(control.signal);
  } catch (error) {
    if (control.signal.aborted) return;
    const { message } = error as Error;
    // A worker that is refused memory stops at an instruction that WebAssembly calls "unreachable".
    const remedy = /memory|unreachable/i.test(message)
      ? "It may have run out of memory, so ask for less."
      : "If this browser is older than 2024, try a newer one.";
    complain(`The calculation broke off (${message}). Your work is as you left it. ${remedy}`);
  } finally {
    if (slot.peek()?.control === control) slot.value = null;
  }
}

function wait(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

async function sharpen(now: Asked, signal: AbortSignal): Promise<void> {
  const pause = answer.peek() ? TYPING_PAUSE_MS[question.peek().subject] : 0;
  if (pause > 0) await wait(pause);
  const listen = (news: Interim): void => hear(now, news);
  let { ending } = await runErrand(orderFor(now, { earlyTrials: FIRST_TRIALS }), signal, listen);
  while (!signal.aborted && "notices" in ending) {
    lastNotices.set(now, ending.notices);
    if (ending.kind !== "answer") return;
    lastAnswer.set(now, ending);
    if (!ending.isEarly) return;
    listen({ kind: "progress", percent: 0 });
    // Lets this answer be drawn, and another key be pressed, before every core is taken.
    await wait(BREATH_MS);
    if (signal.aborted) return;
    ({ ending } = await onAllCores(orderFor(now, { earlyTrials: ending.nextTrials ?? undefined }), signal, listen));
  }
}

export function keepAnswering(): void {
  effect(() => {
    const now = asked.value;
    work.peek()?.control.abort();
    if (piece.value && !lacksAFile.value) untracked(() => void perform(work, (signal) => sharpen(now, signal)));
  });
}

export function tryAgain(): void {
  attempt.value++;
}
