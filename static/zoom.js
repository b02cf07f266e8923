// Pan and zoom for any svg[data-zoomable], by changing its viewBox. The attribute's value names
// the picture: the view is kept for as long as that, and the server's viewBox, stay the same.
// For styles, the svg has --zoom, and data-zoom lists the powers of two that it has reached.
const MAX_ZOOM = 128;
const ZOOM_STEP = 1.6;
const CLICK_SLACK = 4; // Pixels that a press may move and still be a click.
const PIXELS_A_LINE = 33;
const PINCH_GAIN = 5; // A pinch on a touchpad arrives as small turns of the wheel with Ctrl held.
const PANS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const KEYS = { "+": "in", "=": "in", "-": "out", 0: "reset" };
const views = new WeakMap();
const pointers = new Map();
let held = null; // The picture that the pointers are on.
let dragged = false;

const zoomable = (target) => target.closest?.("svg[data-zoomable]");
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const identity = (svg) => `${svg.dataset.zoomable} ${svg.getAttribute("viewBox")}`;
const newButtons = () =>
  document.getElementById("zoom-buttons").content.firstElementChild.cloneNode(true);

export const pointIn = (svg, { clientX, clientY }) =>
  new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());

function wholeView(svg) {
  const [x, y, width, height] = svg.getAttribute("viewBox").split(" ").map(Number);
  return { identity: identity(svg), whole: { x, y, width, height }, x, y, zoom: 1 };
}

function show(svg, view) {
  const { whole, zoom } = view;
  const [width, height] = [whole.width / zoom, whole.height / zoom];
  view.x = clamp(view.x, whole.x, whole.x + whole.width - width);
  view.y = clamp(view.y, whole.y, whole.y + whole.height - height);
  svg.setAttribute("viewBox", `${view.x} ${view.y} ${width} ${height}`);
  svg.setAttribute("tabindex", 0);
  const powersReached = [];
  for (let power = 1; power <= zoom; power *= 2) powersReached.push(power);
  svg.dataset.zoom = powersReached.join(" ");
}

function update(svg) {
  show(svg, views.get(svg));
  svg.style.setProperty("--zoom", views.get(svg).zoom);
}

// Zooms about a point of the picture, or else about the middle.
function zoomBy(svg, factor, about) {
  const view = views.get(svg);
  const { x, y, width, height } = svg.viewBox.baseVal;
  const fixed = about ?? { x: x + width / 2, y: y + height / 2 };
  const zoom = clamp(view.zoom * factor, 1, MAX_ZOOM);
  view.x = fixed.x - ((fixed.x - view.x) * view.zoom) / zoom;
  view.y = fixed.y - ((fixed.y - view.y) * view.zoom) / zoom;
  view.zoom = zoom;
  update(svg);
}

function panBy(svg, right, down) {
  const view = views.get(svg);
  const { a: scale } = svg.getScreenCTM();
  view.x -= right / scale;
  view.y -= down / scale;
  update(svg);
}

// A factor of 0 resets the view, because the zoom is never less than 1.
const press = (svg, button) => zoomBy(svg, { in: ZOOM_STEP, out: 1 / ZOOM_STEP, reset: 0 }[button]);

// Makes new pictures zoomable. If one is a redrawing of `replaced`, it keeps that picture's view.
export function adopt(replaced) {
  for (const svg of document.querySelectorAll("#page svg[data-zoomable]")) {
    if (!views.has(svg)) views.set(svg, carriedOver(replaced, svg));
    if (!svg.nextElementSibling?.matches(".zoom-buttons")) svg.after(newButtons());
    update(svg);
  }
}

function carriedOver(old, svg) {
  const view = views.get(old);
  return view?.identity === identity(svg) ? view : wholeView(svg);
}

// Give the incoming picture the current view and the buttons before the morph, so that the morph
// does not reset them. Likewise keep the style attribute, which holds --zoom.
htmx.registerExtension("zoom", {
  htmx_before_morph_node(_, { oldNode, newNode }) {
    if (!newNode.matches?.("svg[data-zoomable]")) return;
    views.set(oldNode, carriedOver(oldNode, newNode));
    show(newNode, views.get(oldNode));
    newNode.after(newButtons());
  },
  htmx_before_morph_attr: (element, { attrName }) => !(attrName === "style" && views.has(element)),
});
document.addEventListener("htmx:after:swap", () => adopt());
adopt();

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
  if (!svg) return;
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
  if (!svg.matches("svg[data-zoomable]") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.defaultPrevented) return;
  if (KEYS[event.key]) press(svg, KEYS[event.key]);
  else if (PANS[event.key] && event.shiftKey) panBy(svg, ...PANS[event.key].map((way) => way * 80));
  else return;
  event.preventDefault();
}
document.body.addEventListener("keydown", key);
