// Moves between the app's pages without loading the document again, which would restart Python.
// document.open() gives each page what a new document would: no listeners, and its script run anew.
import { restartIfStuck } from "./engine.js";
import { isPage, send } from "./requests.js";
import { language, outer, prefer, preferences, settings } from "./settings.js";
import { RELOAD, drawStatus, tell } from "./status.js";

const QUIET_MS = 400; // A shorter wait is not announced.
const HOME = /^#\/(\?lang=(en|ja))?(#|$)/;
// What may hold input that the address does not. An option takes effect as soon as it is changed.
const FIELDS =
  "#options textarea, main form:not(#options) :is(textarea, select, input:not([type=file]))";
const leftAs = new Map(); // The scroll position and typed text of each page left, by its id.
let shown = null; // The id of the page on screen. Its entries in the history have it as `page`.
let showing = new AbortController(); // Aborts when the page on screen is left.
let loading = new AbortController(); // Aborts the page that is on its way.
let prepare;
let shownAddress;

export const currentAddress = () => (location.hash.startsWith("#/") ? location.hash : "#/");
export const stopLoading = () => loading.abort();
export const isShown = (state) => state?.page === shown;

// The app's script says how to get its address, which changes at every step.
export function followAddress(get) {
  shownAddress = get;
}

// Registers a function that listens to each new page, before the page's own script does.
export function beforeEachPage(listen) {
  prepare = listen;
  listen();
}

// Sends a request of the page on screen. Once that page is left, its requests never settle.
export async function sendForPage(address, options = {}) {
  const left = showing.signal;
  const control = new AbortController();
  const abort = () => control.abort(options.signal?.reason);
  for (const signal of [left, options.signal]) signal?.addEventListener("abort", abort);
  if (options.signal?.aborted) abort();
  const [{ value, reason }] = await Promise.allSettled([
    send(address, { ...options, signal: control.signal }),
  ]);
  for (const signal of [left, options.signal]) signal?.removeEventListener("abort", abort);
  if (left.aborted) return new Promise(() => {});
  if (!value) throw reason;
  return value;
}

// The home page was drawn when the site was published, so it shows before Python has started.
async function fetchPage(address, posted, signal) {
  if (!HOME.test(address)) {
    const form = posted === undefined ? {} : { method: "POST", body: new URLSearchParams(posted) };
    return send(address, { ...form, signal });
  }
  const response = await fetch(settings.homes[language()], { signal });
  if (!response.ok) throw new Error(`${settings.homes[language()]}: HTTP ${response.status}`);
  return new Response(await response.text(), { headers: { "Content-Type": "text/html" } });
}

function save(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Such as the API's JSON, which a browser would show as it is.
function asPlainPage(text) {
  const pre = Object.assign(document.createElement("pre"), {
    className: "plain-answer",
    textContent: text,
  });
  const head = document.head.querySelectorAll("meta[name=viewport], link");
  return `<!DOCTYPE html><title>Searchscope</title>${[...head, pre].map((each) => each.outerHTML).join("")}`;
}

export function reveal(anchor) {
  const target = anchor && document.getElementById(decodeURIComponent(anchor));
  document.querySelector(".targeted")?.classList.remove("targeted");
  if (!target) return;
  target.classList.add("targeted");
  target.scrollIntoView();
  if (!target.hasAttribute("tabindex")) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

const fields = () => [...document.querySelectorAll(FIELDS)];

function leave() {
  const typed = fields().map(({ value, checked }) => ({ value, checked }));
  leftAs.set(shown, { top: scrollY, typed });
  dispatchEvent(new Event("pagehide"));
  showing.abort();
  showing = new AbortController();
}

// Puts a page as the visitor left it, or else as a browser would first show it.
function settle(page, address) {
  if (page !== shown) return;
  const { top, typed } = leftAs.get(page) ?? { typed: [] };
  if (typed.length === fields().length)
    fields().forEach((field, index) => Object.assign(field, typed[index]));
  if (top !== undefined) return scrollTo(0, top);
  reveal(address.split("#")[2]);
  if (document.hasFocus()) document.querySelector("#page [autofocus]")?.focus();
}

function write(html, page, address) {
  shown = page;
  shownAddress = () => address;
  scrollTo(0, 0);
  document.open();
  prepare();
  addEventListener("DOMContentLoaded", drawStatus);
  addEventListener("DOMContentLoaded", () => settle(page, address));
  document.write(html);
  document.close();
  if (preferences.theme) document.documentElement.dataset.theme = preferences.theme;
}

// No new page came. If the history has moved all the same, give it the page on screen.
function stay(state) {
  if (!state) return;
  if (shown) history.replaceState({ page: shown }, "", shownAddress());
  else visit("#/", { state: {} });
}

// Shows the page at an address, or saves the file that it gives. `posted` is a form's fields, as a
// query. `state` is given when the history is already at the address.
export async function visit(address, { posted, download, state } = {}) {
  loading.abort();
  const mine = (loading = new AbortController());
  function cancel() {
    mine.abort();
    (outer?.restartIfStuck ?? restartIfStuck)();
  }
  const waiting = { key: "working", ...(shown && { action: "cancel", act: cancel }) };
  const timer = setTimeout(() => tell("waiting", waiting), QUIET_MS);
  document.body.ariaBusy = "true";
  // The home page and the line about loading need the language before Python can read it.
  prefer("lang", new URLSearchParams(address.split("?")[1]).get("lang"));
  try {
    const response = await fetchPage(address, posted ?? state?.posted, mine.signal);
    const named = response.headers.get("Content-Disposition")?.match(/filename="?([^";]+)/)?.[1];
    if (response.ok && (download ?? named)) {
      save(await response.blob(), download || named);
      return stay(state);
    }
    const text = await response.text();
    mine.signal.throwIfAborted();
    const entry = { page: Math.random(), posted, ...state };
    const reached = response.redirected ? response.url : address;
    tell("lostPage");
    leave();
    // The steps of a lesson's frame would be dead entries once the lesson had moved on.
    const replaces = state || outer || (reached === location.hash && posted === undefined);
    history[replaces ? "replaceState" : "pushState"](entry, "", reached);
    write(isPage(response.headers) ? text : asPlainPage(text), entry.page, reached);
  } catch (error) {
    if (!mine.signal.aborted)
      tell("lostPage", { key: "download", cause: error.message, ...RELOAD });
    else if (loading === mine) stay(state);
  } finally {
    clearTimeout(timer);
    if (loading === mine) {
      tell("waiting");
      document.body?.removeAttribute("aria-busy");
    }
  }
}
