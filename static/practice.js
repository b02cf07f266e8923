// On the Predict page, a click on a node in the picture, or on its row, presses its button.
// In a game, an answer may be typed instead. For constraints, it may be a set of ticked values.
import { embedded } from "./embed.js";
import { go } from "./player.js";
import { tell } from "./remote.js";

let picked = false;

// Ignore the second click of a double click, which would answer the next question.
function ignoreDoubleClick(event) {
  if (event.detail < 2 || !event.target.closest("#predict :is(#choices, #picture)")) return;
  event.stopPropagation();
  if (event.target.closest("#ticked button")) event.preventDefault(); // It would send no ticks.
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

// How the address writes the answer in each form.
const ANSWERS = {
  // An underscore ends each answer.
  guess: (form) => form.querySelector("input").value.replaceAll("_", " "),
  // A bit for each box, from the lowest, in hexadecimal.
  ticked: (form) =>
    [...form.querySelectorAll("input")]
      .reduceRight((bits, box) => 2n * bits + BigInt(box.checked), 0n)
      .toString(16),
};

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!Object.hasOwn(ANSWERS, form.id)) return;
  event.preventDefault();
  picked = true;
  go({ answers: form.dataset.soFar + ANSWERS[form.id](form) });
});

// The pressed button is gone, so move the focus to the next box to type in, or else to the status,
// just before the next choices.
document.addEventListener("page:changed", () => {
  const next = document.querySelector("#guess input") ?? document.querySelector("#predict #status");
  if (picked) next?.focus({ preventScroll: true });
  const ticked = document.getElementById("ticked");
  ticked?.reset(); // A morph would keep the ticks of the last question.
  if (picked) ticked?.querySelector(".scroll").scrollTo(0, 0);
  // On a phone, a long list of values leaves the feedback a screen above its buttons.
  if (picked && !embedded && document.querySelector(".of-constraints"))
    next.scrollIntoView({ block: "nearest" });
  picked = false;
});

// An arrow key moves to the nearest box in its direction.
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SIDEWAYS_COST = 4;
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!(key in ARROWS && target.matches(".ticks input")) || event.altKey || event.metaKey) return;
  event.preventDefault();
  const [right, down] = ARROWS[key];
  const from = target.getBoundingClientRect();
  const ahead = [...target.form.querySelectorAll("input")].flatMap((box) => {
    const { x, y } = box.getBoundingClientRect();
    const along = (x - from.x) * right + (y - from.y) * down;
    const across = Math.abs((x - from.x) * down + (y - from.y) * right);
    return along > 1 ? { box, distance: along + SIDEWAYS_COST * across } : [];
  });
  ahead.sort((a, b) => a.distance - b.distance)[0]?.box.focus();
});

document.addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
  if (key === "Enter" && (ctrlKey || metaKey) && target.matches("#answer-form textarea"))
    target.form.requestSubmit();
});
