// Every request goes through one element, so a new one ends the last: the latest wish wins.
import { reasonGiven } from "./transport.js";

const RETRY_MS = 1500;
const remote = document.getElementById("remote");
const notice = document.getElementById("notice");
let latest = 0;
let failure = null;
let troubleTold = false;
let busy = false;
let answeredFrom = null;

export const isBusy = () => busy;

// The options of the address that the last answer came from, if the server redirected the request.
export const redirectedTo = () => answeredFrom && new URL(answeredFrom).searchParams;

export function tell(text) {
  notice.hidden = !text;
  notice.textContent = text ?? "";
}

// Resolves to "done", "replaced" by a later request, "refused", or "retry" after a pause.
// With `mayBeFull`, a server that has no room is no failure, and gives "full" at once.
export async function request(address, { mayBeFull = false, ...options }) {
  const mine = ++latest;
  busy = true;
  failure = answeredFrom = null;
  await htmx.ajax("GET", address, { source: remote, swap: "innerMorph", ...options });
  if (mine !== latest) return "replaced";
  const trouble = failure;
  if (mayBeFull && trouble?.full) return "full";
  // A page that polls must not wipe what it was told for another reason.
  if (trouble || troubleTold) tell(trouble?.text);
  troubleTold = Boolean(trouble);
  if (trouble?.passing && !(await rest(RETRY_MS))) return "replaced";
  busy = false;
  return !trouble ? "done" : trouble.passing ? "retry" : "refused";
}

// Waits between two requests. Resolves to false if another request has taken over meanwhile.
export async function rest(ms) {
  const mine = latest;
  await new Promise((wake) => setTimeout(wake, ms));
  return mine === latest;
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
  failure = { text, passing: ctx.response.status > 500, full: ctx.response.status === 503 };
});
for (const name of ["htmx:error", "htmx:sse:error"]) {
  remote.addEventListener(name, () => (failure = { text: notice.dataset.offline, passing: true }));
}
remote.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  if (ctx.response.raw.redirected) answeredFrom = ctx.response.raw.url;
});
// A stream sends frames, and before them may send the event "waiting" with a reason.
remote.addEventListener("htmx:sse:after:message", ({ detail: { message } }) =>
  tell(message.event ? message.data : null),
);
