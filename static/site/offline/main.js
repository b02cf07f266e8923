/* global FILES */
// The service worker, which lets a site open with no network. `searchscope publish` defines FILES.
// It answers only for the site's own files, since their folder may hold a course's other pages.
const ROOT = new URL(".", location).href;
const INDEX = `${ROOT}index.html`;
const PATIENCE_MS = 3000;
const inFull = (paths) => paths.map((path) => new URL(path, ROOT).href);
const needed = inFull(FILES.needed);
const optional = inFull(FILES.optional);
const openCache = () => caches.open(`searchscope ${ROOT}`); // The same as in downloads.js.

async function install() {
  const cache = await openCache();
  await cache.addAll(
    needed.map((url) => new Request(url, url === INDEX ? { cache: "no-cache" } : {})),
  );
  await self.skipWaiting();
}

async function dropOldFiles() {
  const [cache, current] = [await openCache(), inFull(FILES.current)];
  for (const request of await cache.keys()) {
    if (!current.includes(request.url)) await cache.delete(request);
  }
  await self.clients.claim();
}

const kept = async (url) => (await openCache()).match(url, { ignoreVary: true });

// The host is asked first, so that a site that was published again shows at once.
async function index(request) {
  const copy = await kept(INDEX);
  const fresh = fetch(request, { cache: "no-cache" });
  if (!copy) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  // A navigation refuses a response that was redirected, as the copy may have been.
  return (await Promise.race([fresh.catch(() => null), late])) ?? new Response(copy.body, copy);
}

async function keptOnceUsed(url) {
  const copy = await kept(url);
  if (copy) return copy;
  const response = await fetch(url);
  // A login page in the script's place must not be kept.
  if (response.ok && response.headers.get("Content-Type")?.includes("script"))
    await (await openCache()).put(url, response.clone()).catch(() => {});
  return response;
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(dropOldFiles()));
addEventListener("fetch", (event) => {
  const [url] = event.request.url.split(/[?#]/);
  if (url === ROOT || url === INDEX) event.respondWith(index(event.request));
  else if (optional.includes(url)) event.respondWith(keptOnceUsed(url));
  else if (needed.includes(url))
    event.respondWith(kept(url).then((copy) => copy ?? fetch(event.request)));
});
