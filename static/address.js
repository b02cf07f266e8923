// The page's address. It is held here and copied to the history, which browsers ration: Safari
// throws after 100 changes in 10 seconds, and older versions in 30.
const MOST_IN_A_BURST = 30;
const MS_PER_CHANGE = 500;
const KEPT_FOR_CLICKS = 20; // Playback and dragging leave this much of the allowance unspent.

let address = location.pathname + location.search;
let unwritten = null; // The history method that is still to be called.
let allowance = MOST_IN_A_BURST;
let countedAt = performance.now();
let timer;

export const currentAddress = () => address;
export const currentQuery = () => new URL(address, location.href).searchParams;

// The address with some options changed, or that of a page below it. A blank value removes its option.
export function changedAddress(changes, below = "") {
  const query = currentQuery();
  for (const [name, value] of new URLSearchParams(changes)) {
    if (value === "") query.delete(name);
    else query.set(name, value);
  }
  return address.split("?")[0] + below + (`${query}` && `?${query}`);
}

function write(reserve = 0) {
  clearTimeout(timer);
  if (!unwritten) return;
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
  history[unwritten](null, "", address);
  unwritten = null;
}

// `fleeting` marks one of a quick series of changes, of which only the last matters.
export function setAddress(next, { replace = false, fleeting = false } = {}) {
  if (!replace) write();
  address = next;
  unwritten = replace ? (unwritten ?? "replaceState") : "pushState";
  write(fleeting ? KEPT_FOR_CLICKS : 0);
}

export function remember(changes, options) {
  const next = changedAddress(changes);
  if (next === address) write(options?.fleeting ? KEPT_FOR_CLICKS : 0);
  else setAddress(next, options);
}

// The visitor may be about to copy the address, or to leave.
for (const name of ["pointerup", "keyup"]) addEventListener(name, () => write(), true);

addEventListener("popstate", () => {
  address = location.pathname + location.search;
  unwritten = null;
});
