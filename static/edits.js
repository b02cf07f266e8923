// Keeps text that has been typed into a box and not yet run.
import { tell } from "./remote.js";
import { ask } from "./replies.js";

const KEPT = "searchscope-edits";

const edited = () => [...document.querySelectorAll("#page textarea[id]")].filter((box) => box.value !== box.defaultValue);
const noteEdits = () => edited().map((box) => [box.id, box.value]);

function putBack(edits) {
  for (const [id, value] of edits) {
    const box = document.getElementById(id);
    if (box && box.value !== value) box.value = value;
  }
}

// A change of start or goal rewrites the box, which must not undo what is being typed there.
let beforeSwap = [];
document.addEventListener("htmx:before:swap", () => (beforeSwap = noteEdits()));
document.addEventListener("page:changed", () => putBack(beforeSwap));

// A change of language loads the page afresh.
document.addEventListener("language:changing", () => sessionStorage.setItem(KEPT, JSON.stringify(noteEdits())));
try {
  putBack(JSON.parse(sessionStorage.getItem(KEPT)) ?? []);
  sessionStorage.removeItem(KEPT);
} catch {
  // A page that another site frames may be denied storage.
}

// A link saves the problem that was last run, so edits are sent to be saved in its place.
async function saveEdits(link, box) {
  if (!box.value.trim()) throw new Error(box.dataset.empty);
  const body = new URLSearchParams(link.search);
  for (const name of box.dataset.resets.split(" ")) body.delete(name);
  body.set(box.name, box.value);
  const href = URL.createObjectURL(new Blob([await ask(link.pathname, { method: "POST", body })]));
  Object.assign(document.createElement("a"), { href, download: link.download }).click();
  tell(null);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-saves]");
  const box = link && document.getElementById(link.dataset.saves);
  if (!edited().includes(box)) return;
  event.preventDefault();
  saveEdits(link, box).catch((error) => tell(error.message));
});
