// Pan and zoom for any svg[data-zoomable], by changing its viewBox. The attribute's value names
// the picture: the view is kept for as long as that, and the server's viewBox, stay the same.
// For styles, the svg has --zoom, and data-zoom lists the powers of two that it has reached.
const MOST = 128;
const STEP = 1.6;
const SLACK = 4; // Pixels that a press may wander and still be a click.
const PANS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const KEYS = { "+": "in", "=": "in", "-": "out", 0: "reset" };
const views = new WeakMap();
const pointers = new Map();
let held = null;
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
  svg.dataset.zoom = Array.from({ length: Math.log2(zoom) + 1 }, (_, power) => 2 ** power).join(
    " ",
  );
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
  const zoom = clamp(view.zoom * factor, 1, MOST);
  for (const axis of "xy")
    view[axis] = fixed[axis] - ((fixed[axis] - view[axis]) * view.zoom) / zoom;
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

const press = (svg, button) => zoomBy(svg, { in: STEP, out: 1 / STEP, reset: 0 }[button]);

// Takes up pictures that are new to the page. One that stands in for `replaced` keeps its view.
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

// The new picture is given the view and the buttons first, so that the morph leaves both alone.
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

function grip() {
  const [a, b = a] = pointers.values();
  const spread = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  return { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2, spread };
}

addEventListener("pointermove", (event) => {
  const last = pointers.get(event.pointerId);
  if (!last || !held.isConnected) return;
  dragged ||= Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) > SLACK;
  if (!dragged) return;
  const before = grip();
  pointers.set(event.pointerId, event);
  const after = grip();
  if (before.spread) zoomBy(held, after.spread / before.spread, pointIn(held, before));
  panBy(held, after.clientX - before.clientX, after.clientY - before.clientY);
});
for (const name of ["pointerup", "pointercancel"])
  addEventListener(name, (e) => pointers.delete(e.pointerId));

// The end of a drag is not a click.
addEventListener(
  "click",
  (event) => dragged && zoomable(event.target) && event.stopPropagation(),
  true,
);
addEventListener("click", ({ target }) => {
  const button = target.closest("[data-zooms]");
  if (button) press(button.parentElement.previousElementSibling, button.dataset.zooms);
});

function wheel(event) {
  const svg = zoomable(event.target);
  if (!svg) return;
  event.preventDefault();
  // A pinch on a touchpad comes as small turns of the wheel with Ctrl held.
  const turn = clamp(event.deltaY * (event.deltaMode ? 33 : event.ctrlKey ? 5 : 1), -200, 200);
  zoomBy(svg, 2 ** (-turn / 250), pointIn(svg, event));
}
addEventListener("wheel", wheel, { passive: false });

// Plain arrows step through the search, so panning takes Shift. The player sees only what is left.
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
