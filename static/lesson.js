// Keys pressed while reading a lesson are passed to the explorer in its iframe.
const live = document.getElementById("lesson-live");
const STEPPING = ["ArrowLeft", "ArrowRight", "PageUp", "PageDown"];

document.addEventListener("keydown", (event) => {
  if (!live || !STEPPING.includes(event.key) || event.target.closest("dialog[open], select"))
    return;
  const copy = new KeyboardEvent("keydown", event);
  live.contentDocument?.body.dispatchEvent(copy);
  if (copy.defaultPrevented) event.preventDefault();
});

// The theme button is outside the iframe, so copy each change of theme into it.
const root = document.documentElement;
new MutationObserver(() => {
  live?.contentDocument?.documentElement.setAttribute("data-theme", root.dataset.theme);
}).observe(root, { attributeFilter: ["data-theme"] });

// Enter goes on to the next stop. Unlike autofocus, this does not scroll a phone to the button.
// In a frame, it must not take the focus from the page around it.
if (window === top || document.hasFocus())
  document.querySelector("[data-takes-focus]")?.focus({ preventScroll: true });
