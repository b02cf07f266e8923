// Downloads the parts, and keeps them for the next visit where the browser allows that.
const REPORT_MS = 100;
const held = new Map(); // Each part's gzipped Blob, or a promise of it, by name.
let site;

// `given` holds the parts that another worker has already downloaded.
export function locate(address, settings, given = []) {
  site = { address, parts: settings.parts, serverStore: settings.server_store };
  for (const [name, blob] of given) held.set(name, blob);
}

// There is no cache over plain HTTP, or in a frame that may not store anything.
async function openCache() {
  // A server's headers see to caching, and it has no service worker to drop old parts.
  if (site.serverStore) return null;
  try {
    return await caches.open(`searchscope ${site.address}`);
  } catch {
    return null;
  }
}

async function fetchBlob(url, size, onBytes, cache = "default") {
  onBytes(0);
  const response = await fetch(url, { cache });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const chunks = [];
  const reader = response.body.getReader();
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    chunks.push(read.value);
    onBytes(read.value.length);
  }
  const blob = new Blob(chunks);
  if (size === undefined || blob.size === size) return blob;
  // This may be a login page in the file's place, which the browser's own cache has kept.
  if (cache === "reload") throw new Error(`${blob.size} bytes, not ${size}`);
  onBytes(-blob.size);
  return fetchBlob(url, size, onBytes, "reload");
}

async function obtain(name, onBytes) {
  // A server cannot list its uploads, so any other name is one of those.
  const [path, size] = site.parts[name] ?? [site.serverStore + name];
  const url = new URL(path, site.address);
  try {
    const cache = await openCache();
    const kept = await cache?.match(url);
    if (kept) {
      onBytes(size, "cached");
      return await kept.blob();
    }
    const blob = await fetchBlob(url, size, onBytes);
    await cache?.put(url, new Response(blob)).catch(() => {}); // A full disk costs a download.
    return blob;
  } catch (error) {
    held.delete(name);
    const failure = new Error(`${path}: ${error.message}`, { cause: error });
    throw Object.assign(failure, { name: "DownloadError" });
  }
}

export function download(name, onBytes = () => {}) {
  if (!held.has(name)) held.set(name, obtain(name, onBytes));
  return held.get(name);
}

// Tells the page how the first parts are coming along. Resolves to them, as `locate` takes them.
export async function downloadWithProgress(settings) {
  const total = settings.at_start.reduce((sum, name) => sum + settings.parts[name][1], 0);
  let [done, usesNetwork] = [0, false];
  function count(bytes, cached) {
    done += bytes;
    usesNetwork ||= !cached;
  }
  const report = () => usesNetwork && postMessage({ kind: "downloading", done, total });
  const timer = setInterval(report, REPORT_MS);
  const parts = settings.at_start.map(async (name) => [name, await download(name, count)]);
  const held = await Promise.all(parts).finally(() => clearInterval(timer));
  postMessage({ kind: "starting" });
  return held;
}

// The parts are gzipped by us, because a plain file host may compress nothing.
export async function contents(name) {
  const stream = (await download(name)).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

// A host may not know the type of a .wasm or .mjs file, and a browser insists on it.
export async function addressOf(name, type) {
  return URL.createObjectURL(new Blob([await contents(name)], { type }));
}
