// The one way from the page's scripts to the server.

// On a published site, this is the site's own script, which stands in for the server. Every address
// of the app then starts with "#/".
export const site = window.searchscopeSite;

// A site writes each page into the same window, so the timers of a page that was left still fire.
const ownRoot = document.documentElement;
export const isLeft = () => !ownRoot.isConnected;

let standIn = () => undefined;

// Lets a page answer some of its own requests. `answer` gives a Response, or undefined to pass.
export function answerInPage(answer) {
  standIn = answer;
}

// Every request that a script or htmx makes is sent here. It takes and returns what fetch() does.
export function transport(address, options) {
  if (isLeft()) return new Promise(() => {});
  return standIn(address) ?? (site ? site.send(address, options) : fetch(address, options));
}

// Opens another page of the app.
export function navigate(address) {
  if (site) site.visit(address);
  else location.assign(address);
}

// Hands the visitor a file to download.
export function saveAs(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

// Tells the server that the page is already open, as htmx's own requests do.
// It names the page's language too, because a frame in another site may have no cookies.
export const IN_PLACE = { "HX-Request": "true", "Accept-Language": document.documentElement.lang };

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  Object.assign(ctx.request.headers, IN_PLACE);
  ctx.fetch ??= transport; // A request for a prefetched frame brings its own answer.
  if (!site) return;
  // htmx would take a site's address for an anchor in this page, so give it only the path.
  const { action, anchor } = ctx.request;
  Object.assign(ctx.request, { action: (action || anchor).replace(/^#/, ""), anchor: undefined });
});

// The server's message in an error response, or null. The server sends its errors as JSON, so
// anything else is a proxy's error page, which would not help a visitor.
export function reasonGiven(response, body) {
  return response.headers.get("Content-Type")?.includes("json") ? JSON.parse(body).error : null;
}

// Resolves to the text of the response, or rejects with an Error whose message can be shown.
// `lost` is the message to use when the server gives none.
export async function ask(address, options, lost = document.getElementById("notice").dataset.lost) {
  let reason;
  try {
    const response = await transport(address, { ...options, headers: IN_PLACE });
    const body = await response.text();
    if (response.ok) return body;
    reason = reasonGiven(response, body);
  } catch {
    // The connection failed, so there is no reason from the server.
  }
  throw new Error(reason ?? lost);
}
