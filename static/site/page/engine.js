// Starts the worker that runs Python, and carries requests to it.
import { drawPng } from "./png.js";
import { root, settings } from "./settings.js";
import { fail, tell } from "./status.js";

const STUCK_MS = 2000;
const awaited = new Map(); // Each request and what resolves it, by id.
let worker;
let isReady = false;
let lastId = 0;
let stuckTimer;

const post = (id) => worker.postMessage({ kind: "request", id, request: awaited.get(id).request });
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

const HANDLERS = {
  downloading({ done, total }) {
    const values = { done: megabytes(done), total: megabytes(total) };
    tell("loading", { key: "downloading", values, fraction: done / total });
  },
  starting: () => tell("loading", { key: "starting" }),
  ready() {
    tell("loading");
    isReady = true;
    [...awaited.keys()].forEach(post);
  },
  alive: () => clearTimeout(stuckTimer),
  failed: ({ cause, detail }) => fail(cause, detail),
  notKept: () => tell("warning", { key: "notKept", action: "close", act: () => tell("warning") }),
  response({ id, response }) {
    awaited.get(id)?.resolve(response);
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
      if (awaited.delete(id) && isReady) worker.postMessage({ kind: "abort", id });
      reject(signal.reason);
    });
    awaited.set(id, { request, resolve });
    if (isReady) post(id);
  });
}

// Only ending the worker stops work that never pauses, such as an endless loop in a user's problem.
export function restartIfStuck() {
  if (!isReady) return;
  worker.postMessage({ kind: "ping" });
  clearTimeout(stuckTimer);
  stuckTimer = setTimeout(() => {
    worker.terminate();
    [worker, isReady] = [null, false];
    startEngine();
  }, STUCK_MS);
}
