// Workers, kept between errands because a warm one answers sooner.

import type { Ending, Interim } from "../protocol";
import { firstWorker } from "./firstWorker";
import { program } from "./wasm";
import type { Order } from "./worker";
import EngineWorker from "./worker?worker&inline";

export type Reply = { ending: Ending; bytes: Uint8Array<ArrayBuffer> };

export const CORES = navigator.hardwareConcurrency || 2;

/** A worker cannot be interrupted, only destroyed, so one that may be nearly done is given a while to finish. */
type Crew = { idle: Set<Worker>; graceMs: number };

// Those for first answers are kept apart, so that an edit during a long run finds one that is free and warm.
const forFirstAnswers: Crew = { idle: new Set(), graceMs: 400 };
const forShares: Crew = { idle: new Set(), graceMs: 20 };

function hire(worker: Worker = new EngineWorker()): Worker {
  worker.postMessage(program);
  return worker;
}

function release(worker: Worker, { idle }: Crew): void {
  worker.onerror = () => idle.delete(worker);
  if (idle.size > CORES) worker.terminate();
  else idle.add(worker);
}

release(hire(firstWorker), forFirstAnswers);

export function runErrand(order: Order, signal: AbortSignal, hear: (news: Interim) => void): Promise<Reply> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const crew = order.request.share ? forShares : forFirstAnswers;
    const worker = [...crew.idle].at(-1) ?? hire();
    crew.idle.delete(worker);
    let ending: Ending;
    let dismissal: number | undefined;
    const abandon = (): void => {
      dismissal = window.setTimeout(() => worker.terminate(), crew.graceMs);
      reject(signal.reason);
    };
    signal.addEventListener("abort", abandon);
    worker.onerror = (event) => {
      event.preventDefault();
      worker.terminate();
      reject(new Error(event.message || "a worker could not start"));
    };
    worker.onmessage = ({ data }: MessageEvent<string | Uint8Array<ArrayBuffer>>) => {
      if (typeof data !== "string") {
        clearTimeout(dismissal);
        signal.removeEventListener("abort", abandon);
        release(worker, crew);
        resolve({ ending, bytes: data });
      } else if (!signal.aborted) {
        const news: Interim | Ending = JSON.parse(data);
        if (news.kind === "hints" || news.kind === "controls" || news.kind === "progress") hear(news);
        else ending = news;
      }
    };
    worker.postMessage(order);
  });
}
