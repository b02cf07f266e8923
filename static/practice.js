// On the Predict page, a click on a node in the picture, or on its row, presses its button.
import { tell } from "./remote.js";

let picked = false;

// The second half of a double click would land on the next question.
addEventListener(
  "click",
  (event) =>
    event.detail > 1 &&
    event.target.closest("#predict :is(#choices, #picture)") &&
    event.stopPropagation(),
  true,
);

document.addEventListener("click", ({ target }) => {
  const page = target.closest("#predict");
  if (target.closest("#predict [data-go]")) return void (picked = true);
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

// The button that was pressed is gone. The status comes just before the next choices.
document.addEventListener("page:changed", () => {
  if (picked) document.querySelector("#predict #status")?.focus({ preventScroll: true });
  picked = false;
});

document.addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
  if (key === "Enter" && (ctrlKey || metaKey) && target.id === "answer")
    target.form.requestSubmit();
});
