// Fetches frames before they are asked for. Each is kept under its whole address, so it can only
// ever answer a request for the same run, view and position.
import { IN_PLACE, transport } from "./transport.js";

const MOST_KEPT = 12;
const frames = new Map(); // By address, the latest wanted last. Each is a promise from download().
let downloads = new AbortController();

// Resolves to the frame, or to null if it is not fit to be shown later. A failure is silent,
// because the visitor has not asked for this frame, and is told if they do.
async function download(address, signal) {
  try {
    const response = await transport(address, { signal, headers: IN_PLACE });
    const html = await response.text();
    // Another tab may have changed the language, which is kept in a cookie.
    const inOurLanguage =
      response.headers.get("Content-Language") === document.documentElement.lang;
    const final = response.ok && !response.redirected && !html.includes("data-pending");
    return final && inOurLanguage ? html : null;
  } catch {
    return null;
  }
}

export function forgetFrames() {
  frames.clear();
  downloads.abort();
  downloads = new AbortController();
}

async function start(address) {
  const { signal } = downloads;
  const html = await download(address, signal);
  // The server may be restarting, so trust none of its frames.
  if (html === null && !signal.aborted) forgetFrames();
  return html;
}

export function prefetch(addresses) {
  for (const address of addresses) {
    const frame = frames.get(address) ?? start(address);
    frames.delete(address);
    frames.set(address, frame);
  }
  for (const address of [...frames.keys()].slice(0, -MOST_KEPT)) frames.delete(address);
}

// If the frame has arrived or is on its way, gives a function to use in place of transport().
export function prefetched(address) {
  const frame = frames.get(address);
  if (!frame) return undefined;
  return async (sentTo, options) => {
    options.signal.addEventListener("abort", forgetFrames); // Or a timeout could not end the wait.
    const html = await frame;
    return html === null ? transport(sentTo, options) : new Response(html);
  };
}
