// Connects the page's buttons, fields and keys to the player.
import { changedAddress, currentQuery, remember } from "./address.js";
import { editedProblem } from "./edits.js";
import { embedded } from "./embed.js";
import { editLeaf } from "./leaves.js";
import { controls, go, look, restore, run, scrub, takeTurn, watch } from "./player.js";
import { tell } from "./remote.js";
import { navigate } from "./transport.js";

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
// The extra keys that a slide clicker sends. They work only while presenting.
const CLICKER = { ArrowDown: "next", ArrowUp: "back", F5: "play" };

let emptied = null; // The box that was last emptied, which may have a default to show.

// Starts a run with the field's new value, and resets the options that depended on the old one.
// Each of those is given as a name, to clear it, or as name=value.
function apply(field) {
  // A page's data-forgets applies to every field, unless its data-when lists some.
  const forgetting = `[data-forgets]:is(:not([data-when]), [data-when~="${field.name}"])`;
  const stale = [
    field.dataset.resets,
    field.selectedOptions?.[0].dataset.resets,
    document.querySelector(forgetting)?.dataset.forgets,
  ];
  const resets = new URLSearchParams(stale.join(" ").replaceAll(" ", "&"));
  const value = field.value.trim() ? field.value : (field.dataset.blank ?? "");
  if (field.matches("textarea")) {
    if (!value) return tell(field.dataset.empty);
    field.defaultValue = value;
    field.blur();
    closeDrawers(); // The drawer opens again if the text holds a mistake.
  }
  emptied = value ? null : field;
  run([...resets, [field.name, value]], field.name);
}

// What a click does, by the data attribute of the element: data-go, data-look and so on.
const ACTIONS = {
  control: (name) => controls[name](),
  go: (changes) => go(changes),
  look(changes) {
    look(changes);
    // On a phone, the picture that these change is a screen above their buttons.
    if (/^(stage|solution)=/.test(changes))
      document.getElementById("stage").scrollIntoView({ block: "nearest" });
  },
  run: (changes) => run(changes),
  turn: (_, element) => takeTurn(element.id),
  apply: (id) => apply(document.getElementById(id)),
  dialog: (id) => document.getElementById(id).showModal(),
  leaf: editLeaf,
  reveals: (id) => document.getElementById(id).scrollIntoView(),
  back: () => history.back(),
  visit: (address) => navigate(`${address}?${currentQuery()}`),
  // Another page about the same search. A frame is drawn with no knowledge of addresses.
  tool: (name) => navigate(changedAddress({ step: "", part: "" }, `/${name}`)),
};

function activate(target) {
  const names = Object.keys(ACTIONS);
  const element = target.closest(names.map((name) => `[data-${name}]`).join());
  const name = element && names.find((name) => name in element.dataset);
  if (name) ACTIONS[name](element.dataset[name], element);
}

function closeDrawers() {
  for (const drawer of document.querySelectorAll(".drawer[open]")) drawer.open = false;
}

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu === except;
}

// On a phone the menus scroll, and one near their end would open out of sight.
function revealMenu({ target }) {
  if (target.matches(".menu[open]")) target.scrollIntoView({ block: "nearest" });
}
document.addEventListener("toggle", revealMenu, { capture: true });

document.addEventListener("focusin", ({ target }) => {
  if (target.matches(":focus-visible")) closeMenus(target.closest(".menu"));
});
document.addEventListener("click", ({ target }) => {
  if (!target.closest(".menu summary")) closeMenus();
  if (!target.closest(".toolbar, .stage, summary")) closeDrawers();
  activate(target);
  if (target.matches("#options .done") && editedProblem()) apply(editedProblem());
});

let pointedAt = null; // The control that has the focus only because it was clicked.
document.addEventListener("pointerdown", ({ target }) => {
  pointedAt = target.closest("button, summary, select, [role=button]");
});
document.addEventListener("focusout", ({ target }) => {
  if (target === pointedAt) pointedAt = null;
});

document.addEventListener("change", ({ target }) => {
  // After a choice by mouse, the arrow keys should step, not change the choice.
  if (target === pointedAt && target.matches("select")) target.blur();
  if (target.id === "speed") look({ speed: target.value });
  else if (target.id === "option-shuffle") remember({ shuffle: target.value }, { replace: true });
  else if (target.dataset.estimates && target.reportValidity()) {
    go({ estimates: target.dataset.estimates + target.value }, { wholePage: true });
  } else if (target.matches("#options :is(input, select)[name]")) apply(target);
});
document.addEventListener("input", ({ target }) => {
  if (target.id === "slider") scrub(target);
});
document.addEventListener("submit", (event) => {
  if (event.target.id === "options") event.preventDefault();
});

// The name of the player's control that a key works, if the page has a player.
function controlFor(key) {
  if (!document.getElementById("moment")) return undefined;
  return KEYS[key] ?? (document.querySelector(".presenting") ? CLICKER[key] : undefined);
}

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
  // A dialog that has just closed may still have the focus, so only an open one keeps its keys.
  if (target.closest("textarea, #code-editor, dialog[open]")) return;
  const action = controlFor(key);
  // A slide clicker sends these keys, so they must never change a menu.
  const paging = key === "PageDown" || key === "PageUp";
  const presses = key === " " || key === "Enter";
  // Whether the focused element has its own use for this key.
  const wantsKey = target.matches(
    presses
      ? "button, summary, a, select, input:not(#slider), [role=button]"
      : "select, input:not(#slider)",
  );
  if (action && (!wantsKey || paging || target === pointedAt)) {
    if (wantsKey && target === pointedAt) target.blur();
    controls[action]();
    event.preventDefault();
  } else if (presses && target.matches("[role=button]")) {
    activate(target);
    event.preventDefault();
  } else if (paging && target.matches("select")) {
    event.preventDefault();
  }
});

// Keys typed into an input method (IME) are not shortcuts. Safari does not set isComposing on the
// key that ends the composition, but gives it this keyCode.
const IME_KEY_CODE = 229;
function ignoreComposition(event) {
  if (event.isComposing || event.keyCode === IME_KEY_CODE) event.stopPropagation();
}
addEventListener("keydown", ignoreComposition, { capture: true });

// Pointing at a state highlights it in the picture and in every list.
function light({ target }) {
  const key = target.closest?.("[data-state]")?.dataset.state;
  for (const element of document.querySelectorAll("[data-state]")) {
    element.classList.toggle("lit", element.dataset.state === key);
  }
}
document.addEventListener("pointerover", light);
document.addEventListener("focusin", light);

// A morph keeps the visitor's choice in a menu, so reset each menu to the value that the server
// used. Then open the drawer that has a mistake, if there is one.
document.addEventListener("page:changed", () => {
  for (const option of document.querySelectorAll("#page option"))
    option.selected = option.defaultSelected;
  if (emptied?.matches("input") && !emptied.value) emptied.value = emptied.defaultValue;
  emptied = null;
  const drawer = document.querySelector(".drawer:has(.error)");
  if (!drawer || drawer.open) return;
  drawer.open = true;
  drawer.querySelector("[aria-invalid]").focus();
});

// This would scroll the page around an embedded one too.
if (!embedded)
  document.querySelector(".solutions [aria-pressed=true]")?.scrollIntoView({ block: "nearest" });

addEventListener("popstate", () => {
  if (document.getElementById("options")) restore();
});
watch();
