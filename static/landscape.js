// Changes a landscape by its bars. A drag or an up or down arrow sets a height, and a press the start.
import { currentQuery } from "./address.js";
import { run } from "./player.js";
import { pointIn } from "./zoom.js";

const LEAST_DRAG_PIXELS = 5;
const ARROWS = { ArrowUp: [0, 1], ArrowDown: [0, -1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

const handlesOf = (handle) => [...handle.ownerSVGElement.querySelectorAll(".handle")];
const placeOf = (handle) => handlesOf(handle).indexOf(handle);

// The height that is some units above the handle's own.
function raised(handle, units) {
  const { unit } = handle.ownerSVGElement.dataset;
  const [now, least, most] = ["now", "min", "max"].map((name) =>
    Number(handle.getAttribute(`aria-value${name}`)),
  );
  return Number(Math.min(most, Math.max(least, now + units * unit)).toFixed(6));
}

// A visitor who was looking at the end of the search wants to see the new end.
function runWith(changes) {
  const { at, last } = document.getElementById("moment").dataset;
  const isAtEnd = currentQuery().get("step") === "end" || (at === last && at !== "0");
  run({ ...changes, step: isAtEnd ? "end" : "" });
}

function setHeight(handle, height) {
  const { dataset } = handle.ownerSVGElement;
  // Every second piece of the typed text is a height. The rest are its separators and comments.
  const pieces = JSON.parse(dataset.pieces).with(2 * placeOf(handle) + 1, String(height));
  // The page is updated at once, so that a second key builds on the first.
  dataset.pieces = JSON.stringify(pieces);
  handle.setAttribute("aria-valuenow", height);
  runWith({ text: pieces.join(""), example: "" });
}

let drag = null;

document.addEventListener("pointerdown", (event) => {
  const handle = event.target.closest(".diagram .handle");
  if (!handle || event.button) return;
  const svg = handle.ownerSVGElement;
  const bar = svg.querySelectorAll(".ground")[placeOf(handle)];
  const [top, height] = ["y", "height"].map((name) => Number(bar.getAttribute(name)));
  // Narrow bars share one label, in the corner.
  const labels = svg.querySelectorAll(".height");
  const label = labels[placeOf(handle)] ?? labels[0];
  drag = {
    label,
    text: label.textContent,
    handle,
    svg,
    bar,
    top,
    height,
    from: pointIn(svg, event).y,
    pixel: event.clientY,
  };
  handle.setPointerCapture(event.pointerId);
});

function showBar(rise) {
  drag.bar.setAttribute("y", drag.top - rise);
  if (drag.label.getAttribute("text-anchor") === "middle")
    drag.label.setAttribute("transform", `translate(0 ${-rise})`);
  drag.bar.setAttribute("height", Math.max(0, drag.height + rise));
}

document.addEventListener("pointermove", (event) => {
  if (!drag) return;
  if (drag.units === undefined && Math.abs(event.clientY - drag.pixel) < LEAST_DRAG_PIXELS) return;
  const { unit, perHeight } = drag.svg.dataset;
  drag.units = Math.round((drag.from - pointIn(drag.svg, event).y) / perHeight / unit);
  showBar(drag.units * unit * perHeight);
  drag.label.textContent = raised(drag.handle, drag.units);
});

function undoDrag() {
  showBar(0);
  drag.label.textContent = drag.text;
  drag = null;
}

document.addEventListener("pointerup", () => {
  if (!drag) return;
  const { handle, units } = drag;
  if (units) drag = null;
  else undoDrag();
  if (units === undefined) runWith({ start: placeOf(handle) + 1 });
  else if (units) setHeight(handle, raised(handle, units));
});

document.addEventListener("pointercancel", () => {
  if (drag) undoDrag();
});

// After a press, the left and right arrows should go on stepping through the search.
document.addEventListener("mousedown", (event) => {
  if (event.target.matches(".diagram .handle")) event.preventDefault();
});

function onKey(event) {
  const handle = event.target.closest(".diagram .handle");
  if (!handle || event.ctrlKey || event.metaKey || event.altKey) return;
  const [across, up] = ARROWS[event.key] ?? [];
  if (across) handlesOf(handle)[placeOf(handle) + across]?.focus();
  else if (up) setHeight(handle, raised(handle, up));
  else if (event.key === "Enter") runWith({ start: placeOf(handle) + 1 });
  else return;
  event.preventDefault();
}
document.addEventListener("keydown", onKey, { capture: true });
