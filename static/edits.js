// Keeps text that has been typed into a box and not yet run.
import { currentAddress, pathOf, queryOf } from "./address.js";
import { tell } from "./remote.js";
import { ask, saveAs } from "./transport.js";

// Keys in sessionStorage: text carried over a change of language, and text that a run replaced.
const CARRIED = "searchscope-edits";
const SET_ASIDE = `searchscope-set-aside-${pathOf(currentAddress()).split("/")[1]}`;

const BOXES = "#page :is(textarea, input:not([type], #options *))[id]";
export const edited = () =>
  [...document.querySelectorAll(BOXES)].filter((box) => box.value !== box.defaultValue);
export const editedProblem = () => edited().find((box) => box.closest("#options"));
const restorer = () => document.querySelector("[data-restores]");

// Reading sessionStorage can throw when the page is in another site's iframe.
export const storage = (() => {
  try {
    return sessionStorage;
  } catch {
    return {};
  }
})();

function offerRestoring() {
  if (restorer()) restorer().hidden = !storage[SET_ASIDE];
}

// The text box always shows the problem on screen. If a new page overwrites edits in it, save them
// so that the visitor can restore them.
let beforeSwap;
document.addEventListener("htmx:before:swap", () => {
  beforeSwap = editedProblem()?.value;
});
document.addEventListener("page:changed", () => {
  if (beforeSwap && beforeSwap !== document.querySelector("#options textarea")?.value) {
    storage[SET_ASIDE] = beforeSwap;
    tell(restorer()?.dataset.told);
  }
  offerRestoring();
});
addEventListener("pagehide", () => {
  if (!storage[CARRIED] && editedProblem()) storage[SET_ASIDE] = editedProblem().value;
});

document.addEventListener("click", ({ target }) => {
  if (target !== restorer()) return;
  const box = document.getElementById(target.dataset.restores);
  box.value = storage[SET_ASIDE];
  box.focus();
  delete storage[SET_ASIDE];
  offerRestoring();
  tell(null);
});

// A change of language reloads the page, so save the edited boxes and fill them in afterwards.
document.addEventListener("language:changing", () => {
  if (edited().length)
    storage[CARRIED] = JSON.stringify(edited().map((box) => [box.id, box.value]));
});
for (const [id, value] of JSON.parse(storage[CARRIED] ?? "[]")) {
  const box = document.getElementById(id);
  if (box) box.value = value;
}
delete storage[CARRIED];
offerRestoring();

document.addEventListener("submit", (event) => {
  const box = event.target.querySelector("textarea[data-empty]:not(#options *)");
  if (!box || box.value.trim()) return;
  event.preventDefault();
  tell(box.dataset.empty);
});

// A download link points at the problem that was last run. If the text has been edited since, post
// the edited text and download the response instead.
async function saveEdits(link, box) {
  if (!box.value.trim()) throw new Error(box.dataset.empty);
  const address = link.getAttribute("href");
  const body = queryOf(address);
  for (const name of box.dataset.resets.split(" ")) body.delete(name);
  body.set(box.name, box.value);
  saveAs(new Blob([await ask(pathOf(address), { method: "POST", body })]), link.download);
  tell(null);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-saves]");
  const box = link && document.getElementById(link.dataset.saves);
  if (!edited().includes(box)) return;
  event.preventDefault();
  saveEdits(link, box).catch((error) => tell(error.message));
});
