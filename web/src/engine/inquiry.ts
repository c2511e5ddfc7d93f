// Takes a question to its end on all the workers. src/analysis/crew.rs has the other half.

import { CORES, type Reply, runErrand } from "./crew";
import type { Interim } from "./news";
import type { Order, Shares } from "./worker";

/** Holds each worker's share until all have handed one in. */
function newExchange(): (index: number, share: Uint8Array) => Promise<Shares> {
  let shares: Shares = [];
  let waiting: ((all: Shares) => void)[] = [];
  return (index, share) =>
    new Promise((resolve) => {
      shares[index] = share;
      if (waiting.push(resolve) < CORES) return;
      for (const resume of waiting) resume(shares);
      [shares, waiting] = [[], []];
    });
}

export async function onAllCores(order: Order, signal: AbortSignal, hear: (news: Interim) => void): Promise<Reply> {
  signal.throwIfAborted();
  const all = new AbortController();
  signal.addEventListener("abort", () => all.abort());
  const exchange = newExchange();
  const percents: number[] = [];
  const play = (index: number): Promise<Reply> => {
    const request = { ...order.request, seat: { index, count: CORES } };
    const hearProgress = (news: Interim): void => {
      if (news.kind !== "progress") return;
      percents[index] = news.percent;
      hear({ kind: "progress", percent: percents.reduce((least, percent) => Math.min(least, percent), 100) });
    };
    return runErrand({ ...order, request }, all.signal, hearProgress, (share) => exchange(index, share));
  };
  try {
    // The first seat has the answer, but any worker may meet a mistake in its own share.
    return await new Promise<Reply>((resolve, reject) => {
      for (let index = 0; index < CORES; index++) {
        play(index).then((reply) => reply.ending.kind === "idle" || resolve(reply), reject);
      }
    });
  } finally {
    all.abort();
  }
}
