// Starts the worker that runs Python, and carries requests to it.
import { drawPng } from "./png.js";
import { root, settings } from "./settings.js";
import { fail, tell } from "./status.js";

const awaited = new Map(); // What resolves each request, by id.
let worker;
let lastId = 0;
let becomeReady;
const ready = new Promise((resolve) => (becomeReady = resolve));

const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

const HANDLERS = {
  downloading({ done, total }) {
    const values = { done: megabytes(done), total: megabytes(total) };
    tell("loading", { key: "downloading", values, fraction: done / total });
  },
  starting: () => tell("loading", { key: "starting" }),
  ready() {
    tell("loading");
    becomeReady();
  },
  failed: ({ cause, detail }) => fail(cause, detail),
  notKept: () => tell("warning", { key: "notKept", action: "close", act: () => tell("warning") }),
  response({ id, response }) {
    awaited.get(id)?.(response);
    awaited.delete(id);
  },
  async draw({ id, svg, zoom }) {
    worker.postMessage({ kind: "drawn", id, png: await drawPng(svg, zoom).catch(() => null) });
  },
};

export function startEngine() {
  if (worker) return;
  if (!window.WebAssembly || !window.DecompressionStream) return fail("oldBrowser");
  tell("loading", { key: "starting" });
  worker = new Worker(settings.worker, { type: "module" });
  worker.onmessage = ({ data }) => HANDLERS[data.kind](data);
  worker.onerror = ({ message }) => fail(message ? "crashed" : "download", message);
  const address = location.origin + location.pathname;
  worker.postMessage({ kind: "serve", root, address, settings: settings.python });
}

// `request` has a method, address, headers and body. Resolves to a status, headers and body.
export function askPython(request, signal) {
  const id = ++lastId;
  startEngine();
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener("abort", () => {
      if (awaited.delete(id)) worker.postMessage({ kind: "abort", id });
      reject(signal.reason);
    });
    ready.then(() => {
      if (signal.aborted) return;
      awaited.set(id, resolve);
      worker.postMessage({ kind: "request", id, request });
    });
  });
}
