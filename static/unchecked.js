// Keeps an answer that has been typed and not yet checked, when the page is drawn again.
import { currentAddress } from "./address.js";
import { edited, storage } from "./edits.js";

const KEPT = "searchscope-unchecked";
const [keptFor, kept] = JSON.parse(storage[KEPT] ?? "[]");
const unchecked = new Map(keptFor === currentAddress() ? kept : []);
// A change of language has already filled its boxes in again.
for (const box of edited()) if (box.closest("#answer-form")) unchecked.set(box.id, box.value);

// The page has judged the answer in its address, which is no longer the one in the boxes.
function withdrawVerdict() {
  const status = document.querySelector("#status[data-unchecked]");
  if (!status) return;
  status.textContent = status.dataset.unchecked;
  for (const tick of document.querySelectorAll("#answer-form [role=img]")) tick.remove();
  for (const each of [status, ...document.querySelectorAll("#answer-form input")]) {
    each.classList.remove("right", "tie", "wrong");
    each.removeAttribute("aria-invalid");
  }
}

function putBack() {
  for (const [id, text] of unchecked) {
    const box = document.getElementById(id);
    if (!box) continue;
    box.value = text;
    if (text !== box.defaultValue) withdrawVerdict();
  }
}

document.addEventListener("input", ({ target }) => {
  if (target.closest("#answer-form") && target.matches("[id]"))
    unchecked.set(target.id, target.value);
});
document.addEventListener("submit", ({ target }) => {
  if (target.matches("#answer-form")) unchecked.clear();
});
addEventListener("popstate", () => unchecked.clear());
addEventListener("pagehide", () => {
  storage[KEPT] = JSON.stringify([currentAddress(), [...unchecked]]);
});
document.addEventListener("page:changed", putBack);
putBack();
