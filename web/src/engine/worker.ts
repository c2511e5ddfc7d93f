// Runs one errand at a time. The program posts its news as JSON text; the bytes that follow end the errand.

import { Errand, initSync } from "../../../target/web/engine/spellodds";
import type { Request } from "../protocol";

export type Files = Map<string, string | Uint8Array>;
/** Each worker's share, by the name of the run. */
export type Runs = Map<string, Uint8Array[]>;
export type Order = { request: Request; files: Files; runs: Runs };

self.onmessage = ({ data }: MessageEvent<WebAssembly.Module | Order>) => {
  if (data instanceof WebAssembly.Module) {
    initSync({ module: data });
    return;
  }
  const { request, files, runs } = data as Order;
  const errand = new Errand();
  for (const [name, content] of files) {
    errand.add_file(name, typeof content === "string" ? new TextEncoder().encode(content) : content);
  }
  for (const [run, shares] of runs) {
    for (const share of shares) errand.add_share(run, share);
  }
  postMessage(errand.run(JSON.stringify(request)));
};
