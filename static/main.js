// Connects the page's buttons, fields and keys to the player.
import { currentQuery, remember } from "./address.js";
import { controls, go, look, restore, run, scrub, takeTurn, watch } from "./player.js";
import { tell } from "./remote.js";

const KEYS = {
  " ": "play",
  k: "play",
  ArrowRight: "next",
  ArrowLeft: "back",
  PageDown: "next",
  PageUp: "back",
  Home: "first",
  End: "last",
  "+": "faster",
  "=": "faster",
  "-": "slower",
};
const CLICKER = { ArrowDown: "next", ArrowUp: "back", F5: "play" };

function apply(field) {
  const stale = [
    field.dataset.resets,
    field.selectedOptions?.[0].dataset.resets,
    document.querySelector("[data-forgets]")?.dataset.forgets,
  ];
  const resets = stale.flatMap((names) => names?.split(" ") ?? []).map((name) => [name, ""]);
  const value = field.value.trim() ? field.value : (field.dataset.blank ?? "");
  if (field.matches("textarea")) {
    if (!value) return tell(field.dataset.empty);
    field.defaultValue = value;
    field.blur();
    closeDrawers(); // It opens again if the text holds a mistake.
  }
  run([...resets, [field.name, value]], field.name);
}

const ACTIONS = {
  control: (name) => controls[name](),
  go: (changes) => go(changes),
  look,
  run: (changes) => run(changes),
  turn: (_, element) => takeTurn(element.id),
  apply: (id) => apply(document.getElementById(id)),
  dialog: (id) => document.getElementById(id).showModal(),
  back: () => history.back(),
  visit: (address) => location.assign(`${address}?${currentQuery()}`),
};

function activate(target) {
  const element = target.closest(
    Object.keys(ACTIONS)
      .map((name) => `[data-${name}]`)
      .join(),
  );
  const name = element && Object.keys(ACTIONS).find((name) => name in element.dataset);
  if (name) ACTIONS[name](element.dataset[name], element);
}

const closeDrawers = () =>
  document.querySelectorAll(".drawer[open]").forEach((d) => (d.open = false));

document.addEventListener("click", ({ target }) => {
  if (!target.closest(".toolbar, .stage, summary")) closeDrawers();
  activate(target);
});

let pointedAt = null; // The control that has the focus only because it was clicked.
document.addEventListener(
  "pointerdown",
  ({ target }) => (pointedAt = target.closest("button, summary, select, [role=button]")),
);
document.addEventListener("focusout", ({ target }) => target === pointedAt && (pointedAt = null));

document.addEventListener("change", ({ target }) => {
  // After a choice by mouse, the arrow keys should step, not change the choice.
  if (target === pointedAt && target.matches("select")) target.blur();
  if (target.id === "speed") look({ speed: target.value });
  else if (target.id === "option-shuffle") remember({ shuffle: target.value }, { replace: true });
  else if (target.dataset.estimates && target.reportValidity()) {
    go({ estimates: target.dataset.estimates + target.value }, { wholePage: true });
  } else if (target.matches("#options :is(input, select)[name]")) apply(target);
});
document.addEventListener("input", ({ target }) => target.id === "slider" && scrub(target));
document.addEventListener(
  "submit",
  (event) => event.target.id === "options" && event.preventDefault(),
);

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Escape") {
    target.closest(".drawer")?.querySelector("summary").focus();
    return closeDrawers();
  }
  if (key === "Enter" && (event.ctrlKey || event.metaKey) && target.matches("#options textarea")) {
    return apply(target);
  }
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
  if (target.closest("textarea, dialog")) return;
  const action =
    document.getElementById("moment") &&
    (KEYS[key] ?? (document.querySelector(".presenting") && CLICKER[key]));
  const paging = key === "PageDown" || key === "PageUp"; // A slide clicker must never change a menu.
  const presses = key === " " || key === "Enter";
  const wantsKey = target.matches(
    presses
      ? "button, summary, a, select, input:not(#slider), [role=button]"
      : "select, input:not(#slider)",
  );
  if (action && (!wantsKey || paging || target === pointedAt)) {
    if (wantsKey && target === pointedAt) target.blur();
    controls[action]();
  } else if (presses && target.matches("[role=button]")) activate(target);
  else if (!(paging && target.matches("select"))) return;
  event.preventDefault();
});

// A key that works an input method is not a command. Safari marks the last one only by its keyCode.
addEventListener(
  "keydown",
  (event) => (event.isComposing || event.keyCode === 229) && event.stopPropagation(),
  true,
);

// Pointing at a state anywhere lights it everywhere.
function light({ target }) {
  const key = target.closest?.("[data-state]")?.dataset.state;
  for (const element of document.querySelectorAll("[data-state]")) {
    element.classList.toggle("lit", element.dataset.state === key);
  }
}
document.addEventListener("pointerover", light);
document.addEventListener("focusin", light);

// Morphing keeps what a visitor has chosen, but a menu must show the value in force.
document.addEventListener("page:changed", () => {
  for (const option of document.querySelectorAll("#page option"))
    option.selected = option.defaultSelected;
  const drawer = document.querySelector(".drawer:has(.error)");
  if (!drawer || drawer.open) return;
  drawer.open = true;
  drawer.querySelector("[aria-invalid]").focus();
});

document.querySelector(".solutions [aria-pressed=true]")?.scrollIntoView({ block: "nearest" });

addEventListener("popstate", () => document.getElementById("options") && restore());
watch();
