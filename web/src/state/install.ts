// From a site, the page keeps itself for use offline. The single file has no manifest, and needs none of this.

import { say } from "./messages";

export async function install(): Promise<void> {
  if (!document.querySelector("link[rel=manifest]") || !navigator.serviceWorker) return;
  const registration = await navigator.serviceWorker.register("keeper.js");
  const tellOfAnUpdate = (): void => {
    if (!registration.waiting || !navigator.serviceWorker.controller) return;
    say("A newer spellodds is ready. It takes over once you have closed this one everywhere, and your work stays.");
  };
  tellOfAnUpdate();
  registration.addEventListener("updatefound", () => {
    registration.installing?.addEventListener("statechange", tellOfAnUpdate);
  });
}
