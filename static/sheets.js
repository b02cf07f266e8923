// On a phone, the menus and the options are sheets. The stylesheets show one while its button in
// the bar is expanded.
const toggles = () => [...document.querySelectorAll("[data-toggles][aria-expanded]")];
const expanded = () => toggles().find((each) => each.getAttribute("aria-expanded") === "true");

// Opens the sheet with this id, if one is given, and closes the other.
function open(id) {
  for (const each of toggles()) each.setAttribute("aria-expanded", each.dataset.toggles === id);
}

function closeAndReturnFocus() {
  expanded()?.focus();
  open();
}

document.addEventListener("click", ({ target }) => {
  const asked = target.closest("[data-toggles]")?.dataset.toggles;
  if (asked && asked === expanded()?.dataset.toggles) closeAndReturnFocus();
  else if (asked) open(asked);
  else if (!target.closest("#options, #menus summary, dialog")) open();
});

// A click on the shade around a sheet only closes the sheet. It does not reach the page beneath.
function shield(event) {
  if (
    !expanded()?.offsetParent ||
    !event.target.closest("main") ||
    event.target.closest("#options")
  )
    return;
  event.stopPropagation();
  event.preventDefault();
  if (event.type === "click") open();
}
for (const name of ["pointerdown", "click"]) addEventListener(name, shield, { capture: true });

document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape" && !target.closest("dialog[open]")) closeAndReturnFocus();
});

// The focus must not go to something that the sheet covers.
document.addEventListener("focusin", ({ target }) => {
  if (target.matches(":focus-visible") && !target.closest(".masthead, #options, dialog")) open();
});
