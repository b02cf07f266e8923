// Fetches frames and pages, and has htmx swap them in. All these requests start from one element,
// so a new request aborts the one before it.
import { queryOf } from "./address.js";
import { forgetFrames, prefetched } from "./prefetch.js";
import { isLeft, reasonGiven } from "./transport.js";

const RETRY_MS = 1500;
const remote = document.getElementById("remote");
const notice = document.getElementById("notice");
let latest = 0; // The number of the newest request.
let failure = null;
let failureShown = false;
let busy = false;
let answeredFrom = null;

export const isBusy = () => busy;

// The options of the address that the last answer came from, if the server redirected the request.
export const redirectedTo = () => answeredFrom && queryOf(answeredFrom);

// Shows a notice over the page, or hides it if there is no text.
export function tell(text) {
  notice.hidden = !text;
  notice.textContent = text ?? "";
}

// Resolves to one of:
//   "done"      the response has been swapped in
//   "replaced"  a later request took over
//   "refused"   the server gave an error that trying again would not cure
//   "retry"     a temporary failure, after a pause
//   "full"      the server has no room (503); only with `mayBeFull`, and no notice is shown
export async function request(address, { mayBeFull = false, ...options }) {
  if (isLeft()) return "replaced";
  const mine = ++latest;
  busy = true;
  failure = answeredFrom = null;
  const settings = { source: remote, swap: "innerMorph", fetch: prefetched(address), ...options };
  await htmx.ajax("GET", address, settings);
  if (mine !== latest) return "replaced";
  const trouble = failure;
  if (trouble) forgetFrames(); // The server may come back with a user's problem changed.
  if (mayBeFull && trouble?.full) return "full";
  // Clear the notice only if it is about a failed request. Polling must leave other notices up.
  if (trouble || failureShown) tell(trouble?.text);
  failureShown = Boolean(trouble);
  if (trouble?.temporary && !(await rest(RETRY_MS))) return "replaced";
  busy = false;
  if (!trouble) return "done";
  return trouble.temporary ? "retry" : "refused";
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
  // Do not send the address twice: it can hold a whole graph.
  delete detail.ctx.request.headers["HX-Current-URL"];
});
remote.addEventListener("htmx:response:error", ({ detail: { ctx } }) => {
  const text = reasonGiven(ctx.response, ctx.text) ?? notice.dataset.offline;
  failure = { text, temporary: ctx.response.status > 500, full: ctx.response.status === 503 };
});
for (const name of ["htmx:error", "htmx:sse:error"]) {
  remote.addEventListener(name, () => {
    failure = { text: notice.dataset.offline, temporary: true };
  });
}
remote.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  // Aborting a request does not stop a prefetched answer, which has already arrived.
  if (ctx.request.signal.aborted) event.preventDefault();
  else if (ctx.response.raw.redirected) answeredFrom = ctx.response.raw.url;
});
// A stream may start with a "waiting" event, whose reason is shown. Frames have no event name, and
// clear the notice.
remote.addEventListener("htmx:sse:after:message", ({ detail: { message } }) =>
  tell(message.event ? message.data : null),
);
