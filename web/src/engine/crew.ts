// Workers, kept between errands because a warm one answers sooner.

import type { Ending, Interim } from "../protocol";
import { program } from "./wasm";
import type { Order } from "./worker";
import EngineWorker from "./worker?worker&inline";

export type Reply = { ending: Ending; bytes: Uint8Array<ArrayBuffer> };

export const CORES = navigator.hardwareConcurrency || 2;
/** A worker cannot be interrupted, only destroyed, so one that is nearly done is left to finish. */
const GRACE_MS = 120;

const idle = new Set<Worker>();

function hire(): Worker {
  const worker = new EngineWorker();
  worker.onerror = () => idle.delete(worker);
  worker.postMessage(program);
  return worker;
}

function release(worker: Worker): void {
  worker.onerror = () => idle.delete(worker);
  if (idle.size > CORES) worker.terminate();
  else idle.add(worker);
}

export function runErrand(order: Order, signal: AbortSignal, hear: (news: Interim) => void): Promise<Reply> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const worker = [...idle].at(-1) ?? hire();
    idle.delete(worker);
    let ending: Ending;
    let dismissal: number | undefined;
    const abandon = (): void => {
      dismissal = window.setTimeout(() => worker.terminate(), GRACE_MS);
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
        release(worker);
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
