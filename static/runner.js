// The runner: a worker with its own Python, in which a visitor's code runs. It is the same on a
// server's pages and on a published site. static/site/worker/runner.js is the worker's side.
//
// A page that uses it has one element with data-runner="{{ url_for('runner.settings', kind=kind) }}".
import { IN_PLACE, isLeft, reasonGiven, site, transport } from "./transport.js";

let runner = null; // The one that is starting or running.
let downloaded = null; // The settings and the parts, so that the next runner needs no network.

const failure = (cause, detail) => new Error(detail ?? cause, { cause });

async function fetchSettings() {
  if (site) return site.settings;
  let reason;
  try {
    const address = document.querySelector("[data-runner]").dataset.runner;
    const response = await transport(address, { headers: IN_PLACE });
    const body = await response.text();
    if (response.ok) return JSON.parse(body);
    reason = reasonGiven(response, body);
  } catch (error) {
    throw failure("download", error.message);
  }
  throw failure(reason ? "unavailable" : "download", reason);
}

function end(ended, error) {
  if (runner !== ended) return;
  runner = null;
  ended.worker?.terminate();
  // The server may have been upgraded, and then its parts have other addresses.
  if (error.cause === "download") downloaded = null;
  for (const { reject } of [ended.start, ...ended.calls]) reject(error);
}

function report(own, status) {
  own.status = status;
  for (const onStatus of own.watchers) onStatus(status);
}

const HANDLERS = {
  downloading: report,
  starting: report,
  downloaded: ({ settings }, { parts }) => (downloaded = { settings, parts }),
  ready(own) {
    own.status = null;
    own.start.resolve();
  },
  failed: (own, { cause, detail }) => end(own, failure(cause, detail)),
  // Calls are answered in order, so a message is always about the first.
  news: (own, { json }) => own.calls[0]?.onNews?.(JSON.parse(json)),
  answer(own, { json }) {
    const { result, cause, detail } = JSON.parse(json);
    if (cause === "crashed") end(own, failure(cause, detail));
    else if (cause) own.calls.shift().reject(failure(cause, detail));
    else own.calls.shift().resolve(result);
  },
};

async function launch(own) {
  if (!window.WebAssembly || !window.DecompressionStream) throw failure("oldBrowser");
  own.settings = downloaded?.settings ?? (await fetchSettings());
  if (runner !== own) return;
  own.worker = new Worker(own.settings.worker, { type: "module" });
  own.worker.onmessage = ({ data }) => runner === own && HANDLERS[data.kind](own, data);
  own.worker.onerror = (event) => {
    event.preventDefault();
    end(own, failure(event.message ? "crashed" : "download", event.message));
  };
  own.worker.postMessage({
    kind: "startRunner",
    root: site?.root ?? location.origin,
    settings: { ...own.settings.python, language: document.documentElement.lang },
    held: downloaded?.parts,
  });
}

function current() {
  if (runner) return runner;
  const own = (runner = { calls: [], watchers: new Set(), status: { kind: "starting" } });
  own.ready = new Promise((resolve, reject) => (own.start = { resolve, reject }));
  launch(own).catch((error) => end(own, error.cause ? error : failure("crashed", error.message)));
  return own;
}

// Starts Python, unless that is under way, and resolves when it is ready. Until then, `onStatus`
// gets { kind: "downloading", done, total }, in bytes, and { kind: "starting" }. An Error's `cause`
// is "download", "oldBrowser", "crashed", "stopped", or "unavailable", whose message can be shown.
export function prepareRunner(onStatus) {
  if (isLeft()) return new Promise(() => {});
  const own = current();
  if (onStatus && own.status) {
    own.watchers.add(onStatus);
    onStatus(own.status);
  }
  return own.ready;
}

// Calls a function of searchscope/browser/own_search.py, with `args` as its keyword arguments.
// `onNews` gets whatever that passes to `outside.tell` meanwhile.
export async function callRunner(name, args = {}, onNews) {
  const [json, ready, own] = [JSON.stringify(args), prepareRunner(), runner];
  await ready;
  if (runner !== own) throw failure("stopped");
  return new Promise((resolve, reject) => {
    own.calls.push({ resolve, reject, onNews });
    own.worker.postMessage({ kind: "callRunner", name, json });
  });
}

// Only ending the worker stops an endless loop, or gives its memory back.
export function stopRunner() {
  if (runner) end(runner, failure("stopped"));
}

addEventListener("pagehide", stopRunner);
