// Fetches frames before they are asked for. Each is kept under its whole address, so it can only
// ever answer a request for the same run, view and position.
import { IN_PLACE, transport } from "./transport.js";

const MOST_AT_ONCE = 3; // Of a browser's six connections, this leaves some for the visitor's clicks.
const frames = new Map(); // By address: { html, abort }. `html` is a promise of the text, or null.
let unsent = [];
let inFlight = 0;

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

async function send(address) {
  const controller = new AbortController();
  const frame = { html: download(address, controller.signal), abort: () => controller.abort() };
  frames.set(address, frame);
  inFlight += 1;
  const html = await frame.html;
  inFlight -= 1;
  // The server may be restarting, so trust no frame, and ask for no more until the visitor moves.
  if (html === null && frames.get(address) === frame) forgetFrames();
  sendMore();
}

function sendMore() {
  while (unsent.length && inFlight < MOST_AT_ONCE) send(unsent.shift());
}

// Fetches these frames, in this order, and forgets all others.
export function prefetch(addresses) {
  for (const [address, frame] of frames) {
    if (addresses.includes(address)) continue;
    frames.delete(address);
    frame.abort();
  }
  unsent = addresses.filter((address) => !frames.has(address));
  sendMore();
}

export const forgetFrames = () => prefetch([]);

// If the frame has arrived or is on its way, gives a function to use in place of transport().
export function prefetched(address) {
  const frame = frames.get(address);
  if (!frame) {
    unsent = []; // They are the neighbours of a frame that the visitor is leaving.
    return undefined;
  }
  return async (sentTo, options) => {
    options.signal.addEventListener("abort", frame.abort);
    const html = await frame.html;
    return html === null ? transport(sentTo, options) : new Response(html);
  };
}
