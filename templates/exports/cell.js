// Gives each part of a step the room that it needs at any step, so that the picture keeps still.
const shown = document.getElementById("shown");
const slides = [...document.querySelectorAll("template")].map((each) => each.content);

function tallest(selector) {
  const parts = slides.flatMap((slide) => [...slide.querySelectorAll(selector)]);
  const distinct = new Map(parts.map((part) => [part.textContent, part]));
  const copies = [...distinct.values()].map((part) => part.cloneNode(true));
  const place = shown.querySelector(selector);
  const { width } = place.getBoundingClientRect();
  for (const copy of copies) copy.style.cssText = `position: fixed; width: ${width}px`;
  place.after(...copies);
  const height = Math.max(...copies.map((copy) => copy.getBoundingClientRect().height));
  for (const copy of copies) copy.remove();
  return Math.ceil(height);
}

new ResizeObserver(() => {
  shown.removeAttribute("style");
  shown.style.setProperty("--told", `${tallest(".export-told")}px`);
  shown.style.setProperty("--legend", `${tallest(".legend")}px`);
}).observe(shown);
