// Keeps one whole release of the site for offline use. The build copies this file to the site's root, after a
// definition of RELEASE. A new release waits until no page of the old one is left, or the only one asks for it.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Caches are shared by every site on a host, so ours are named for where the site is. */
const CACHE_PREFIX = `critcore ${scope} `;
const CACHE = CACHE_PREFIX + RELEASE.version;
const DOWNLOADS_AT_ONCE = 4;

/** Each file's hash, by its full address. */
const hashes = new Map(Object.entries(RELEASE.files).map(([path, hash]) => [new URL(path, scope).href, hash]));

/**
 * Fetches a file of this release. The hash turns away a file of any other.
 * @param {string} url
 */
async function fetchExact(url) {
  const integrity = hashes.get(url);
  const response = await fetch(url, { integrity, cache: "force-cache" }).catch(() =>
    fetch(url, { integrity, cache: "reload" }),
  );
  if (!response.ok) throw new Error(`${url}: error ${response.status}`);
  // A browser refuses a redirected response as a page.
  return response.redirected ? new Response(response.body, response) : response;
}

/** Saves whatever the cache lacks: everything at first, and later what an interruption or another site left out. */
async function fill() {
  const cache = await caches.open(CACHE);
  const saved = new Set((await cache.keys()).map((request) => request.url));
  const missing = [...hashes.keys()].filter((url) => !saved.has(url));
  const saveAll = async () => {
    for (let url = missing.pop(); url; url = missing.pop()) await cache.put(url, await fetchExact(url));
  };
  await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, saveAll));
}

async function takeOver() {
  const others = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {Request} request
 * @param {string} url the request's address as the cache knows it
 */
async function respond(request, url) {
  const saved = await caches.match(url, { cacheName: CACHE, ignoreVary: true });
  if (saved) return saved;
  // The cache was cleared under us. Without the network's own page there would be no way to the next release.
  return request.mode === "navigate" ? fetch(request) : fetchExact(url).catch(() => fetch(request));
}

/**
 * Answers offline.js. "check": is everything saved? "update": did the waiting release get its turn?
 * @param {string} question
 */
async function answer(question) {
  switch (question) {
    case "check":
      return fill().then(
        () => true,
        () => false,
      );
    case "update": {
      const alone = (await worker.clients.matchAll({ type: "window" })).length <= 1;
      if (alone) worker.registration.waiting?.postMessage("take over");
      return alone;
    }
    case "take over":
      void worker.skipWaiting();
      return true;
    default:
      return false;
  }
}

worker.addEventListener("install", (event) => event.waitUntil(fill()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("message", (event) => {
  event.waitUntil(answer(event.data).then((result) => event.ports[0]?.postMessage(result)));
});
worker.addEventListener("fetch", (event) => {
  if (event.request.method !== "GET") return;
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname.replace(/\/index\.html$/, "/");
  if (hashes.has(url)) event.respondWith(respond(event.request, url));
  else if (hashes.has(`${url}/`)) event.respondWith(Response.redirect(`${url}/`));
});
