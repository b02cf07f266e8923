// On the Predict page, a click on a node in the picture, or on its row, presses its button.
// In a game, an answer may be typed instead.
import { go } from "./player.js";
import { tell } from "./remote.js";

let picked = false;

// Ignore the second click of a double click, which would answer the next question.
function ignoreDoubleClick(event) {
  if (event.detail > 1 && event.target.closest("#predict :is(#choices, #picture)"))
    event.stopPropagation();
}
addEventListener("click", ignoreDoubleClick, { capture: true });

document.addEventListener("click", ({ target }) => {
  const page = target.closest("#predict");
  if (target.closest("#predict [data-go]")) {
    picked = true;
    return;
  }
  const node = page && target.closest("[data-state]");
  if (!node || !page.querySelector("#choices table")) return;
  if (node.matches("tr")) return node.querySelector("button")?.click();
  const buttons = [...page.querySelectorAll("#choices td button")].filter(
    (button) => button.closest("tr").dataset.state === node.dataset.state,
  );
  const meant = buttons.find((button) => "pictured" in button.dataset);
  if (meant) return meant.click();
  tell(buttons.length ? page.dataset.several : page.dataset.notOffered);
  buttons[0]?.focus();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.id !== "guess") return;
  event.preventDefault();
  picked = true;
  // In the address, an underscore ends each answer.
  go({ answers: form.dataset.soFar + form.querySelector("input").value.replaceAll("_", " ") });
});

// The pressed button is gone, so move the focus to the next box to type in, or else to the status,
// just before the next choices.
document.addEventListener("page:changed", () => {
  const next = document.querySelector("#guess input") ?? document.querySelector("#predict #status");
  if (picked) next?.focus({ preventScroll: true });
  picked = false;
});

document.addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
  if (key === "Enter" && (ctrlKey || metaKey) && target.matches("#answer-form textarea"))
    target.form.requestSubmit();
});

// A mistake in the options takes the place of the answer's form. Put back what was typed in it.
const unsent = new Map();
document.addEventListener("input", ({ target }) => {
  if (target.closest("#answer-form")) unsent.set(target.id, target.value);
});
addEventListener("popstate", () => unsent.clear());
document.addEventListener("page:changed", () => {
  for (const [id, text] of unsent) {
    const box = document.querySelector(`#answer-form #${id}`);
    if (box) box.value = text;
  }
});
