// The gestures, keys and buttons that pan and zoom a picture.
import { embedded } from "./embed.js";
import { clamp, panBy, toggleOverview, zoomBy } from "./viewport.js";

const ZOOM_STEP = 1.6;
const CLICK_SLACK = 4; // Pixels that a press may move and still be a click.
const PIXELS_A_LINE = 33;
const PINCH_GAIN = 5; // A pinch on a touchpad arrives as small turns of the wheel with Ctrl held.
const PANS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const KEYS = { "+": "in", "=": "in", "-": "out", 0: "reset" };
const pointers = new Map();
let held = null; // The picture that the pointers are on.
let dragged = false;

const zoomable = (target) => target.closest?.("svg[data-zoom]");

export const pointIn = (svg, { clientX, clientY }) =>
  new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());

// A factor of 0 resets the view, because the zoom is never less than 1.
function press(svg, button) {
  if (button === "overview") toggleOverview(svg);
  else zoomBy(svg, { in: ZOOM_STEP, out: 1 / ZOOM_STEP, reset: 0 }[button]);
}

// These listen on the window, so that a listener on the document can claim an event first.
addEventListener("pointerdown", (event) => {
  const svg = zoomable(event.target);
  if (event.isPrimary) pointers.clear();
  if (!pointers.size) dragged = false;
  if (!svg || event.defaultPrevented || event.button > 1) return;
  held = svg;
  pointers.set(event.pointerId, event);
});

// The point midway between the first two pointers, and the distance between them (0 for one).
function grip() {
  const [a, b = a] = pointers.values();
  const spread = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  return { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2, spread };
}

addEventListener("pointermove", (event) => {
  const last = pointers.get(event.pointerId);
  if (!last || !held.isConnected) return;
  dragged ||= Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) > CLICK_SLACK;
  if (!dragged) return;
  const before = grip();
  pointers.set(event.pointerId, event);
  const after = grip();
  if (before.spread) zoomBy(held, after.spread / before.spread, pointIn(held, before));
  panBy(held, after.clientX - before.clientX, after.clientY - before.clientY);
});
for (const name of ["pointerup", "pointercancel"])
  addEventListener(name, (e) => pointers.delete(e.pointerId));

function ignoreClickAfterDrag(event) {
  if (dragged && zoomable(event.target)) event.stopPropagation();
}
addEventListener("click", ignoreClickAfterDrag, { capture: true });
addEventListener("click", ({ target }) => {
  const button = target.closest("[data-zooms]");
  if (button) press(button.parentElement.previousElementSibling, button.dataset.zooms);
});

function wheel(event) {
  const svg = zoomable(event.target);
  // In another site's page the wheel scrolls that page, so zooming takes Ctrl, or a pinch.
  if (!svg || (embedded && !event.ctrlKey && !event.metaKey)) return;
  event.preventDefault();
  let pixels = event.deltaY;
  if (event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL) pixels *= PIXELS_A_LINE;
  else if (event.ctrlKey) pixels *= PINCH_GAIN;
  const turn = clamp(pixels, -200, 200);
  zoomBy(svg, 2 ** (-turn / 250), pointIn(svg, event));
}
addEventListener("wheel", wheel, { passive: false });

// Plain arrows step through the search, so panning takes Shift. This listens on the body, so it
// runs before main.js, which ignores the keys handled here.
function key(event) {
  const buttons = event.target.closest(".zoom-buttons");
  const svg = buttons ? buttons.previousElementSibling : event.target;
  if (!svg.matches("svg[data-zoom]") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.defaultPrevented) return;
  if (KEYS[event.key]) press(svg, KEYS[event.key]);
  else if (PANS[event.key] && event.shiftKey) panBy(svg, ...PANS[event.key].map((way) => way * 80));
  else return;
  event.preventDefault();
}
document.body.addEventListener("keydown", key);
