// Shows a word's entry of the glossary beside it. The popover is a modal dialog, so it lies above
// every sheet and dialog, a screen reader announces it, and the click that closes it does no more.
import { ask } from "./transport.js";

const GAP = 8; // Pixels between the popover and the word, or the edge of the screen.
const popover = document.getElementById("term-popover");
const entry = document.getElementById("term-entry");
const entries = new Map(); // The HTML that has been fetched, by address.
let awaited = null; // The word whose entry is on its way.
let explained = null; // The word whose entry is open.

async function fetchEntry(key) {
  const query = new URLSearchParams({ key, lang: document.documentElement.lang });
  const address = `${popover.dataset.asks}?${query}`;
  if (!entries.has(address)) entries.set(address, await ask(address));
  return entries.get(address);
}

// The page's own notice could be hidden behind a sheet, so a failure is shown here instead.
function failure(term, error) {
  const element = (tag, id, textContent) =>
    Object.assign(document.createElement(tag), { id, textContent }).outerHTML;
  return (
    element("h2", "term-title", term.textContent) + element("p", "term-meaning", error.message)
  );
}

// Below the word if there is room, else above it, and always on the screen.
function position() {
  if (!popover.open || !explained.isConnected) return;
  const word = explained.getBoundingClientRect();
  const { width, height } = popover.getBoundingClientRect();
  const within = (start, size, room) => Math.max(GAP, Math.min(start, room - size - GAP));
  const fitsBelow = word.bottom + height + 2 * GAP <= innerHeight;
  const top = fitsBelow ? word.bottom + GAP : word.top - height - GAP;
  const left = word.left + (word.width - width) / 2;
  popover.style.top = `${within(top, height, innerHeight)}px`;
  popover.style.left = `${within(left, width, document.documentElement.clientWidth)}px`;
}

async function explain(term, { pointerType }) {
  // The focus returns to where it was. After a click by mouse, Space should play, not reopen this.
  if (pointerType === "mouse") term.blur();
  awaited = term;
  const html = await fetchEntry(term.dataset.term).catch((error) => failure(term, error));
  if (awaited !== term) return;
  [awaited, explained] = [null, term];
  entry.innerHTML = html;
  // Another tab keeps the visitor's place, and works from inside a lesson's frame.
  for (const link of entry.querySelectorAll("a")) link.target = "_blank";
  popover.showModal();
  position();
  frameElement?.scrollIntoView({ block: "nearest" }); // A lesson's frame may be partly off screen.
}

function click(event) {
  let term = event.target.closest("[data-term]");
  awaited = null;
  if (term || popover.open) event.stopPropagation();
  // The dialog's children fill it, so a click on the dialog itself is a click on its backdrop.
  if (event.target === popover) {
    popover.close();
    term = document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-term]");
    if (term === explained) return;
  }
  if (term) explain(term, event);
}

function press(event) {
  if (event.key !== "Escape" || !(popover.open || awaited)) return;
  event.stopPropagation();
  event.preventDefault();
  awaited = null;
  popover.close();
}

// These capture the event, before the listeners that close drawers and leave Present.
addEventListener("click", click, { capture: true });
addEventListener("keydown", press, { capture: true });
addEventListener("scroll", position, { capture: true });
addEventListener("resize", position);
