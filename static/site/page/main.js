// A published site's own script. It follows links, forms and the history in the browser's place.
import { askPython, restartIfStuck, startEngine } from "./engine.js";
import {
  beforeEachPage,
  currentAddress,
  followAddress,
  isShown,
  reveal,
  sendForPage,
  stopLoading,
  visit,
} from "./pages.js";
import { FRAMED } from "./requests.js";
import { outer, prefer, preferences, root, settings } from "./settings.js";
import { fail } from "./status.js";

function followLink(event) {
  const link = event.target.closest?.("a[href]");
  const href = link?.getAttribute("href");
  const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey || link?.target === "_blank";
  if (event.defaultPrevented || !link || !/^(#|$)/.test(href)) return;
  const download = link.getAttribute("download") ?? undefined;
  if (elsewhere && download === undefined) return;
  event.preventDefault();
  if (!href) visit(currentAddress());
  else if (!href.startsWith("#/")) reveal(href.slice(1));
  else if (link.target) frames[link.target].location.replace(new URL(FRAMED + href, location));
  else visit(href, { download });
}

function submitForm(event) {
  const { target: form, submitter } = event;
  const setting = (name) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name);
  if (event.defaultPrevented || setting("method") === "dialog") return;
  event.preventDefault();
  const action = setting("action") ?? currentAddress();
  const fields = [...new FormData(form, submitter)].filter(
    ([, value]) => typeof value === "string",
  );
  const query = new URLSearchParams(fields).toString();
  if (setting("method") === "post") visit(action, { posted: query });
  else visit(`${action.split("?")[0]}?${query}`);
}

// The page on screen follows its own entries in the history.
function followHistory(event) {
  if (isShown(event.state)) return stopLoading();
  event.stopImmediatePropagation();
  visit(currentAddress(), { state: event.state ?? {} });
}

const loaded = () =>
  document.readyState === "complete" || new Promise((go) => addEventListener("load", go));

// On a first visit, a page may load the editor before there is a service worker to keep it.
function keepEarlyScripts() {
  const loads = performance.getEntriesByType("resource");
  for (const { name, initiatorType } of loads)
    if (initiatorType === "script") fetch(name).catch(() => {});
}

async function open() {
  // In Firefox, a document that is written over while it loads never finishes loading.
  await loaded();
  await new Promise((go) => setTimeout(go));
  beforeEachPage(() => {
    addEventListener("click", followLink);
    addEventListener("submit", submitForm);
    addEventListener("popstate", followHistory);
  });
  history.scrollRestoration = "manual";
  // On a slow network, Python's download would hold up the home page. Other pages start it anyway.
  await visit(currentAddress(), { state: history.state ?? {} });
  await loaded();
  if (!outer) startEngine();
  try {
    const { serviceWorker } = navigator;
    if (!outer) await serviceWorker.register("service-worker.js");
    if (!serviceWorker.controller)
      await new Promise((go) => serviceWorker.addEventListener("controllerchange", go));
    keepEarlyScripts();
  } catch {
    // Plain HTTP has no service workers, and a frame may not. The site then needs its host.
  }
}

// This is all that the app's own script knows of a site. See static/transport.js.
window.searchscopeSite = {
  root,
  settings,
  isNested: Boolean(outer),
  send: sendForPage,
  visit,
  followAddress,
  prefer,
  preferences,
  askPython,
  restartIfStuck,
};
if (preferences.theme) document.documentElement.dataset.theme = preferences.theme;
if (location.protocol === "file:") fail("fromDisk");
else open();
