// A page with embed=on, in a frame in another site's page. Such a frame may have no cookies, so its
// links and forms take the language and the theme along with embed=on.
import { changedAddress, currentQuery } from "./address.js";

export const embedded = document.documentElement.classList.contains("embedded");
const carried = [...currentQuery()].filter(([name]) => ["embed", "lang", "theme"].includes(name));
// The frame inside an embedded lesson has no embed=on, but it has no cookies either.
const carries = embedded || (window !== top && carried.length > 0);

// The address with the carried options, apart from any that it sets itself.
export function carriedTo(address) {
  if (!carries) return address;
  // A "#" at the very start may be the app's root, so it does not begin a fragment.
  const [, path, search, fragment] = address.match(/^(#?[^?#]*)\??([^#]*)(.*)$/s);
  const query = new URLSearchParams(search);
  for (const [name, value] of carried) if (!query.has(name)) query.set(name, value);
  return `${path}?${query}${fragment}`;
}

// Not another site, a place in this page, or the page itself.
const isOurs = (address) => /^(#?\/(?!\/)|\?)/.test(address);

function followLink(event) {
  const link = event.target.closest("a[href]");
  if (!link || link.hasAttribute("download")) return;
  const address = link.getAttribute("href");
  const staysHere = event.type === "click" && !(event.ctrlKey || event.metaKey || event.shiftKey);
  // The address changes at every step, and the bar is not drawn again.
  if (link.id === "unembed") link.setAttribute("href", changedAddress({ embed: "" }));
  // Most sites refuse to be shown in a frame.
  else if (embedded && /^https?:/.test(address)) link.target = "_blank";
  else if (staysHere && !link.target && isOurs(address))
    link.setAttribute("href", carriedTo(address));
}
for (const name of ["click", "auxclick", "contextmenu"])
  addEventListener(name, followLink, { capture: true });

function submitForm({ target: form, submitter }) {
  if (!carries || form.id === "options" || form.closest("dialog")) return;
  for (const [name, value] of carried) {
    if (form.elements[name]) continue;
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  // The server reads these options from the address, and a POST does not put its fields there.
  if (submitter?.formMethod === "post")
    submitter.setAttribute("formaction", carriedTo(submitter.getAttribute("formaction")));
}
addEventListener("submit", submitForm, { capture: true });
