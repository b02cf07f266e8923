// Keys pressed while reading a lesson drive the live page below it.
const live = document.getElementById("lesson-live");
const STEPPING = ["ArrowLeft", "ArrowRight", "PageUp", "PageDown"];

document.addEventListener("keydown", (event) => {
  if (!live || !STEPPING.includes(event.key) || event.target.closest("dialog, select")) return;
  const copy = new KeyboardEvent("keydown", event);
  if (live.contentDocument?.body.dispatchEvent(copy) === false) event.preventDefault();
});

// The theme button is outside the frame, so the live page is told of it.
const root = document.documentElement;
new MutationObserver(() => {
  live?.contentDocument?.documentElement.setAttribute("data-theme", root.dataset.theme);
}).observe(root, { attributeFilter: ["data-theme"] });
