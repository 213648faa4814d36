// Keeps the site's own files, so that it opens without its host. It never handles a request to a feed.

/** @type {{ version: string, hashed: string[], plain: string[] }} The build fills this in. */
const RELEASE = { version: "", hashed: [], plain: [] };
const HOST_PATIENCE_MS = 4000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Several sites may share an origin. */
const cachePrefix = `ori-inspector ${scope} `;
const cacheName = cachePrefix + RELEASE.version;
const [hashed, plain] = [RELEASE.hashed, ["./", ...RELEASE.plain]].map((names) => names.map((name) => new URL(name, scope).href));

async function keepFiles() {
  const cache = await caches.open(cacheName);
  await cache.addAll([...hashed, ...plain.map((url) => new Request(url, { cache: "no-cache" }))]);
  await worker.skipWaiting();
}

async function takeOver() {
  const earlier = (await caches.keys()).filter((name) => name.startsWith(cachePrefix) && name !== cacheName);
  await Promise.all(earlier.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * A new release arrives this way.
 * @param {Request} request
 * @param {string} keptAs
 * @returns {Promise<Response>}
 */
async function fromHostFirst(request, keptAs) {
  const fresh = fetch(request);
  /** @type {Promise<undefined>} */
  const patience = new Promise((resolve) => setTimeout(resolve, HOST_PATIENCE_MS));
  const answer = await Promise.race([fresh.catch(() => undefined), patience]);
  const isGone = answer === undefined || answer.status === 404 || answer.status >= 500;
  return (isGone && (await caches.match(keptAs, { cacheName, ignoreVary: true }))) || fresh;
}

worker.addEventListener("install", (event) => event.waitUntil(keepFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  const address = request.mode === "navigate" ? request.url.replace(/(index\.html)?([?#].*)?$/, "") : request.url;
  if (hashed.includes(address)) {
    event.respondWith(caches.match(address, { cacheName, ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  } else if (plain.includes(address)) {
    event.respondWith(fromHostFirst(request, address));
  }
});
