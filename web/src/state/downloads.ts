// Files that the program makes. They take turns, and each is of the answer as it was when it was asked for.

import { signal } from "@preact/signals";
import { onAllCores } from "../engine/inquiry";
import type { Download } from "../protocol";
import { asked, orderFor, perform, type Work } from "./answer";
import { saveAs } from "./disk";
import { complain } from "./messages";
import { csvStyle } from "./settings";

export const making = signal<Work | null>(null);
let queue = Promise.resolve();

export function download(wanted: Download): void {
  const order = orderFor(asked.value, { download: wanted, csvStyle: csvStyle.value });
  const make = async (signal: AbortSignal): Promise<void> => {
    const { ending, bytes } = await onAllCores(order, signal, (news) => {
      if (news.kind === "progress") making.value = making.value && { ...making.value, percent: news.percent };
    });
    if (ending.kind === "file") saveAs(ending.name, bytes);
    else if (ending.kind === "refusal") complain(ending.notices.map((n) => `${n.cause}; ${n.remedy}.`).join(" "));
  };
  queue = queue.then(() => perform(making, make));
}
