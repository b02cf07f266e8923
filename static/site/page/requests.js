// Does for the app what a browser does between a page and a server: cookies, redirects and images.
import { askPython } from "./engine.js";
import { language, outer, prefer, preferences } from "./settings.js";

const MOST_IMAGES = 24;
const IMAGE = /(?<=<(?:img|image)\s[^<>]*?(?:src|href)=")#\/[^"]*/g;
const FRAME = /(?<=<iframe\s[^<>]*?src=")(?=#\/)/g;
const images = new Map(); // The blob address of each image, by language and address, newest last.

// A browser will not load a page in a frame of itself, so the frame's address differs by a query.
export const FRAMED = `?frame${location.search.length}`;

async function imageAddress(escaped, signal) {
  const key = language() + escaped;
  let address = images.get(key);
  if (!address) {
    const { textContent } = new DOMParser().parseFromString(escaped, "text/html").body;
    const response = await send(textContent, { signal });
    address = URL.createObjectURL(await response.blob());
    if (!response.ok) return address;
  }
  images.delete(key);
  images.set(key, address);
  for (const [old, oldAddress] of [...images].slice(0, -MOST_IMAGES)) {
    URL.revokeObjectURL(oldAddress);
    images.delete(old);
  }
  return address;
}

// A browser would ask the host for the images and frames that a page names.
async function withSources(html, signal) {
  const sources = new Map();
  for (const [named] of html.matchAll(IMAGE)) sources.set(named, await imageAddress(named, signal));
  return html.replace(IMAGE, (named) => sources.get(named)).replace(FRAME, FRAMED);
}

export const isPage = (headers) =>
  headers.get("Content-Type")?.startsWith("text/html") && !headers.has("Content-Disposition");

// Works like fetch(), for an address of the app such as "#/graph?step=3".
export async function send(address, { method = "GET", headers, body, signal } = {}) {
  signal ??= new AbortController().signal;
  const encoded = new Response(body); // This serialises a form, and names its type.
  const cookie = Object.entries({ ...preferences, lang: language() }).map((pair) => pair.join("="));
  const request = {
    method,
    address: address.replace(/^#/, "").split("#")[0],
    headers: [...encoded.headers, ...Object.entries(headers ?? {}), ["Cookie", cookie.join("; ")]],
    body: await encoded.arrayBuffer(),
  };
  const [status, pairs, bytes] = await (outer?.askPython ?? askPython)(request, signal);
  for (const [name, value] of pairs) if (name === "Set-Cookie") prefer(...value.split(/[=;]/));
  const given = new Headers(pairs);
  if (given.has("Location")) {
    const response = await send(given.get("Location"), { headers, signal });
    return Object.defineProperty(response, "redirected", { value: true });
  }
  const content = isPage(given)
    ? await withSources(new TextDecoder().decode(bytes), signal)
    : bytes;
  const response = new Response(status === 204 ? null : content, { status, headers: given });
  return Object.defineProperty(response, "url", { value: address });
}
