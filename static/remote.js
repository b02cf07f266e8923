// Every request goes through one element, so a new one ends the last: the latest wish wins.
import { reasonGiven } from "./replies.js";

const RETRY_MS = 1500;
const remote = document.getElementById("remote");
const notice = document.getElementById("notice");
let latest = 0;
let failure = null;

export let busy = false;

export const currentQuery = () => new URLSearchParams(location.search);

// The address with some options changed. A blank value removes its option.
export function changedAddress(changes) {
  const query = currentQuery();
  for (const [name, value] of new URLSearchParams(changes)) {
    if (value === "") query.delete(name);
    else query.set(name, value);
  }
  return location.pathname + (query.size ? `?${query}` : "");
}

export function remember(changes, { replace = false } = {}) {
  const address = changedAddress(changes);
  if (address === location.pathname + location.search) return;
  history[replace ? "replaceState" : "pushState"](null, "", address);
}

export function tell(text) {
  notice.hidden = !text;
  notice.textContent = text ?? "";
}

// Resolves to "done", "replaced" by a later request, "refused", or "retry" after a pause.
export async function request(address, options) {
  const mine = ++latest;
  busy = true;
  failure = null;
  await htmx.ajax("GET", address, { source: remote, swap: "innerMorph", ...options });
  if (mine !== latest) return "replaced";
  const trouble = failure;
  tell(trouble?.text);
  if (trouble?.passing) await new Promise((wake) => setTimeout(wake, RETRY_MS));
  if (mine !== latest) return "replaced";
  busy = false;
  return !trouble ? "done" : trouble.passing ? "retry" : "refused";
}

export function cancel() {
  latest += 1;
  busy = false;
  htmx.trigger(remote, "htmx:abort");
}

remote.addEventListener("htmx:config:request", ({ detail }) => {
  // The address can hold a whole graph, and it is in the request line already.
  delete detail.ctx.request.headers["HX-Current-URL"];
});
remote.addEventListener("htmx:response:error", ({ detail: { ctx } }) => {
  const text = reasonGiven(ctx.response, ctx.text) ?? notice.dataset.offline;
  failure = { text, passing: ctx.response.status > 500 };
});
for (const name of ["htmx:error", "htmx:sse:error"]) {
  remote.addEventListener(name, () => (failure = { text: notice.dataset.offline, passing: true }));
}
remote.addEventListener("htmx:sse:after:connection", () => tell(null));
