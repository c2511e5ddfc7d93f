// Workers, kept between errands because a warm one answers sooner.

import type { News } from "../protocol";
import { firstWorker } from "./firstWorker";
import type { Ending, Interim } from "./news";
import { program } from "./wasm";
import type { Order, Shares } from "./worker";
import EngineWorker from "./worker?worker&inline";

export type Reply = { ending: Ending; bytes: Uint8Array<ArrayBuffer> };

/** Each worker has memory of its own, and a phone that reports eight cores has few fast ones. */
const MOST_WORKERS = 4;
export const CORES = Math.min(MOST_WORKERS, navigator.hardwareConcurrency || 2);

/** A worker cannot be interrupted, only destroyed, so one that may be nearly done is given a while to finish. */
type Crew = { idle: Set<Worker>; graceMs: number; mostIdle: number };

// Those for first answers are kept apart, so that an edit during a long run finds one that is free and warm.
const forFirstAnswers: Crew = { idle: new Set(), graceMs: 400, mostIdle: 2 };
const forShares: Crew = { idle: new Set(), graceMs: 20, mostIdle: CORES };

function hire(worker: Worker = new EngineWorker()): Worker {
  worker.postMessage(program);
  return worker;
}

function release(worker: Worker, { idle, mostIdle }: Crew): void {
  worker.onerror = () => idle.delete(worker);
  if (idle.size >= mostIdle) worker.terminate();
  else idle.add(worker);
}

release(hire(firstWorker), forFirstAnswers);

/** Takes one worker's share, and gives those of all the workers once they are in. */
type Exchange = (share: Uint8Array) => Promise<Shares>;

/** Adds the runs that the worker plays in full to `order.runs`. */
export function runErrand(
  order: Order,
  signal: AbortSignal,
  hear: (news: Interim) => void,
  exchange?: Exchange,
): Promise<Reply> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const crew = order.request.seat ? forShares : forFirstAnswers;
    const worker = [...crew.idle].at(-1) ?? hire();
    crew.idle.delete(worker);
    let bytes = new Uint8Array();
    let isWaiting = false;
    let dismissal: number | undefined;
    const finish = (): void => {
      clearTimeout(dismissal);
      signal.removeEventListener("abort", abandon);
      release(worker, crew);
    };
    const abandon = (): void => {
      if (isWaiting) finish();
      else dismissal = window.setTimeout(() => worker.terminate(), crew.graceMs);
      reject(signal.reason);
    };
    const waitForShares = async (): Promise<void> => {
      isWaiting = true;
      const shares = await exchange?.(bytes);
      isWaiting = false;
      if (!signal.aborted) worker.postMessage(shares);
    };
    const heed = (news: News): void => {
      if (news.kind === "run") order.runs.set(news.name, bytes);
      else if (news.kind === "share" && signal.aborted) finish();
      else if (news.kind === "share") void waitForShares();
      else if (news.kind === "hints" || news.kind === "controls" || news.kind === "turn" || news.kind === "progress") {
        if (!signal.aborted) hear(news);
      } else {
        finish();
        resolve({ ending: news, bytes });
      }
    };
    signal.addEventListener("abort", abandon);
    worker.onerror = (event) => {
      event.preventDefault();
      worker.terminate();
      reject(new Error(event.message || "a worker could not start"));
    };
    worker.onmessage = ({ data }: MessageEvent<string | Uint8Array<ArrayBuffer>>) => {
      if (typeof data === "string") heed(JSON.parse(data));
      else bytes = data;
    };
    worker.postMessage(order);
  });
}
