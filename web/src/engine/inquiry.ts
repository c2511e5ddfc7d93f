// Takes a question to its end on all the workers. src/page/sharing.rs has the other half.

import type { Interim } from "../protocol";
import { CORES, type Reply, runErrand } from "./crew";
import type { Order } from "./worker";

/** Adds the runs that it plays to `order.runs`. */
export async function onAllCores(order: Order, signal: AbortSignal, hear: (news: Interim) => void): Promise<Reply> {
  for (;;) {
    const round = new AbortController();
    const percents: number[] = [];
    const shares: Uint8Array[] = [];
    const play = (index: number): Promise<Reply> => {
      const request = { ...order.request, share: { index, count: CORES } };
      return runErrand({ ...order, request }, AbortSignal.any([signal, round.signal]), (news) => {
        if (news.kind !== "progress") return;
        percents[index] = news.percent;
        hear({ kind: "progress", percent: percents.reduce((least, percent) => Math.min(least, percent), 100) });
      });
    };
    try {
      // The first to end in anything but a share speaks for them all.
      const reply = await new Promise<Reply>((resolve, reject) => {
        for (let index = 0; index < CORES; index++) {
          play(index).then((own) => {
            if (own.ending.kind !== "share" || shares.push(own.bytes) === CORES) resolve(own);
          }, reject);
        }
      });
      if (reply.ending.kind !== "share") return reply;
      order.runs.set(reply.ending.run, shares);
    } finally {
      round.abort();
    }
  }
}
