// The page's address. It is held in a variable and written to the history at a limited rate (a
// token bucket), because Safari throws after 100 changes in 10 seconds, or in 30 in older versions.
import { isLeft, site } from "./transport.js";

const MOST_IN_A_BURST = 30;
const MS_PER_CHANGE = 500;
const KEPT_FOR_CLICKS = 20; // Playback and dragging leave this much of the allowance for clicks.

const inTheBar = () => (site ? location.hash : location.pathname + location.search);

let address = inTheBar();
let unwritten = null; // "pushState" or "replaceState", while a write is waiting.
let allowance = MOST_IN_A_BURST;
let countedAt = performance.now();
let timer;

export const currentAddress = () => address;
site?.followAddress(currentAddress);
export const pathOf = (address) => address.split("?")[0];
export const queryOf = (address) => new URLSearchParams(address.match(/\?[^#]*/)?.[0]);
export const currentQuery = () => queryOf(address);

// The address with some options changed. A blank value removes its option. `suffix` is added to the
// path, as in "/frame".
export function changedAddress(changes, suffix = "") {
  const query = currentQuery();
  for (const [name, value] of new URLSearchParams(changes)) {
    if (value === "") query.delete(name);
    else query.set(name, value);
  }
  const path = pathOf(address) + suffix;
  const search = query.toString();
  return search ? `${path}?${search}` : path;
}

// Writes the address to the history, or tries later if that would leave less than `reserve`.
function write(reserve = 0) {
  clearTimeout(timer);
  if (!unwritten || isLeft()) return;
  allowance = Math.min(
    MOST_IN_A_BURST,
    allowance + (performance.now() - countedAt) / MS_PER_CHANGE,
  );
  countedAt = performance.now();
  if (allowance < 1 + reserve) {
    timer = setTimeout(write, MS_PER_CHANGE, reserve);
    return;
  }
  allowance -= 1;
  history[unwritten](history.state, "", address); // A site notes in the state whose entry it is.
  unwritten = null;
}

// `fleeting` marks one of a quick series of changes, of which only the last matters.
export function setAddress(next, { replace = false, fleeting = false } = {}) {
  // A frame shares its history with the page around it, whose Back button must not undo steps.
  // In a site's lesson, the frame's entries would be dead once the lesson had moved on.
  replace ||= document.documentElement.classList.contains("embedded") || site?.isNested;
  if (!replace) write();
  address = next;
  unwritten = replace ? (unwritten ?? "replaceState") : "pushState";
  write(fleeting ? KEPT_FOR_CLICKS : 0);
}

// Changes options in the address, without fetching anything.
export function remember(changes, options) {
  const next = changedAddress(changes);
  if (next === address) write(options?.fleeting ? KEPT_FOR_CLICKS : 0);
  else setAddress(next, options);
}

// Write a waiting address now: the visitor may be about to copy it, or to leave.
for (const name of ["pointerup", "keyup"]) addEventListener(name, () => write(), true);

addEventListener("popstate", () => {
  address = inTheBar();
  unwritten = null;
});
