// The service worker, which keeps the site for use offline.
// A new one waits until every tab of the old has closed, so no tab changes under its user.

const keeper = self as unknown as ServiceWorkerGlobalScope;

/** The build puts a digest of the files here, so that a browser sees when they have changed. */
const VERSION = "DIGEST";
const FILES = ["./", "manifest.json", "icon-192.png", "icon-512.png"];
/** Other sites on the same host have caches too. */
const OURS = `spellodds ${keeper.registration.scope} `;

async function fill(): Promise<void> {
  const cache = await caches.open(OURS + VERSION);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "reload" })));
}

async function dropOlder(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== OURS + VERSION);
  await Promise.all(older.map((name) => caches.delete(name)));
}

async function respond(request: Request): Promise<Response> {
  const cache = await caches.open(OURS + VERSION);
  return (
    (await cache.match(request.url.replace(/index\.html(?=[?#]|$)/, ""), { ignoreSearch: true })) ?? fetch(request)
  );
}

keeper.addEventListener("install", (event) => event.waitUntil(fill()));
keeper.addEventListener("activate", (event) => event.waitUntil(dropOlder()));
keeper.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
