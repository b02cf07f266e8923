// Which part of a picture is on screen, set through its viewBox.
//
// A picture with data-zoomable can always be zoomed. That attribute's value names the picture: the
// view is kept for as long as that, and the server's viewBox, stay the same.
//
// A picture with data-text-size, the size of its smallest text, is zoomed in until that text has
// the pixels that the stylesheets ask for in --least-text. The view then follows the current node.
//
// If the stylesheets set --text-growth, the factor by which a picture's text has room to grow, the
// picture stays whole until the visitor asks to follow. While its text is too small, its data-text
// is "grown", or "cramped" if that factor is not enough.
//
// For styles, the svg has --zoom, and --least: the font size, in its own units, that gives those
// pixels. --least-when-whole is the same for a picture that is not zoomed in. Its data-zoom lists
// the powers of two that the zoom has reached.
const PICTURES = "#page svg[data-zoomable], :is(.stage, .detail) svg[data-text-size]";
const FOLLOWED = [".fresh", ".current", ".pin.at", ".root", ".frontier", ".expanded"];
const MAX_ZOOM = 128;
const GLIDE_MS = 250;
const NODE_MARGIN = 70; // Half the width of a node with its name, in a graph's units.
const views = new WeakMap();

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const identity = (svg) => `${svg.dataset.zoomable} ${svg.getAttribute("viewBox")}`;
const newButtons = () =>
  document.getElementById("zoom-buttons").content.firstElementChild.cloneNode(true);

// `x` and `y` are the middle of the view. `zoom` is null until the visitor chooses one.
function newView(svg, zoom) {
  const [x, y, width, height] = svg.getAttribute("viewBox").split(" ").map(Number);
  const whole = { x, y, width, height };
  return { identity: identity(svg), whole, x: x + width / 2, y: y + height / 2, zoom, readable: 1 };
}

// A picture that is drawn again keeps its view. Another picture keeps only the choice to see it all.
function carriedOver(old, svg) {
  const view = views.get(old);
  return view?.identity === identity(svg) ? view : newView(svg, view?.zoom === 1 ? 1 : null);
}

const zoomOf = (view) => view.zoom ?? (view.growth && !view.toggled ? 1 : view.readable);

// The middle of an element. This reads transform attributes, which are already final while a
// transition is still moving the element.
function middleOf(element, svg) {
  const { x, y, width, height } = element.getBBox();
  let point = new DOMPoint(x + width / 2, y + height / 2);
  for (let each = element; each !== svg; each = each.parentNode) {
    for (const { matrix } of Array.from(each.transform?.baseVal ?? []).reverse())
      point = point.matrixTransform(matrix);
  }
  return point;
}

// The current node. For a graph's solution, the view moves on towards the middle of that path, but
// if the path is too long to be seen whole, only so far that the node stays in view.
function followedPoint(svg, view) {
  const node = FOLLOWED.map((each) => svg.querySelector(each)).find(Boolean);
  const point = node && middleOf(node, svg);
  const links = svg.matches(".graph.solved") ? svg.querySelectorAll(".link.path") : [];
  if (!point || !links.length) return point;
  const boxes = [...links].map((link) => link.getBBox());
  for (const [axis, length] of Object.entries({ x: "width", y: "height" })) {
    const ends = boxes.flatMap((box) => [box[axis], box[axis] + box[length]]);
    const [low, high] = [Math.min(...ends), Math.max(...ends)];
    const reach = Math.max(0, view.room[length] / zoomOf(view) / 2 - NODE_MARGIN);
    const slack = high - low > 2 * reach ? reach : Infinity;
    point[axis] = clamp((low + high) / 2, point[axis] - slack, point[axis] + slack);
  }
  return point;
}

function setProperty(svg, name, value) {
  if (svg.style.getPropertyValue(name) !== value) svg.style.setProperty(name, value);
}

function measure(svg, view) {
  const { width, height } = svg.getBoundingClientRect();
  const scale = Math.min(width / view.whole.width, height / view.whole.height);
  if (!scale) return;
  const style = getComputedStyle(svg);
  const pixels = Number(style.getPropertyValue("--least-text"));
  view.growth = Number(style.getPropertyValue("--text-growth"));
  // The editor's canvas opens at the start node, and then keeps still while it is drawn on.
  view.follows = pixels > 0 && !(view.room && svg.matches(".canvas"));
  view.room = { width: width / scale, height: height / scale };
  view.readable = Math.max(1, pixels / scale / (svg.dataset.textSize ?? Infinity));
  setProperty(svg, "--least", `${pixels / scale / view.readable}px`);
  setProperty(svg, "--least-when-whole", `${pixels / scale}px`);
}

// Writes a view into a picture's attributes, and gives the picture its buttons if it needs them.
function show(svg, view) {
  const { whole, room = whole } = view;
  const zoom = zoomOf(view);
  const width = Math.min(whole.width, room.width / zoom);
  const height = Math.min(whole.height, room.height / zoom);
  view.x = clamp(view.x, whole.x + width / 2, whole.x + whole.width - width / 2);
  view.y = clamp(view.y, whole.y + height / 2, whole.y + whole.height - height / 2);
  const box = zoom > 1 ? [view.x - width / 2, view.y - height / 2, width, height] : whole;
  svg.setAttribute("viewBox", Object.values(box).join(" "));

  const buttons = svg.nextElementSibling?.matches(".zoom-buttons") && svg.nextElementSibling;
  if (view.readable > 1) svg.dataset.showing = zoom > 1 ? "part" : "all";
  else delete svg.dataset.showing;
  if (view.growth && svg.dataset.showing === "all")
    svg.dataset.text = view.readable > view.growth ? "cramped" : "grown";
  else delete svg.dataset.text;
  if (!("zoomable" in svg.dataset) && view.readable === 1 && zoom === 1) {
    delete svg.dataset.zoom;
    if (buttons) buttons.remove();
    return;
  }
  const powersReached = [];
  for (let power = 1; power <= zoom; power *= 2) powersReached.push(power);
  svg.dataset.zoom = powersReached.join(" ");
  svg.setAttribute("tabindex", 0);
  if (!buttons) svg.after(newButtons());
}

function update(svg, view) {
  show(svg, view);
  setProperty(svg, "--zoom", `${zoomOf(view)}`);
}

function glide(svg, view, to) {
  cancelAnimationFrame(view.glide);
  const [from, began] = [{ x: view.x, y: view.y }, performance.now()];
  (function advance() {
    const done = Math.min(1, (performance.now() - began) / GLIDE_MS);
    for (const axis of "xy") view[axis] = from[axis] + (to[axis] - from[axis]) * done * (2 - done);
    update(svg, view);
    if (done < 1 && views.get(svg) === view) view.glide = requestAnimationFrame(advance);
  })();
}

// Fits a picture to its room. If the current node has moved, the view goes after it.
function refit(svg, { stepped = false } = {}) {
  const view = views.get(svg);
  measure(svg, view);
  const to = view.follows && zoomOf(view) > 1 && followedPoint(svg, view);
  const before = view.followed;
  const unmoved = stepped && before?.x === to?.x && before?.y === to?.y;
  if (!to || unmoved) return update(svg, view);
  view.followed = to;
  const still = matchMedia("(prefers-reduced-motion)").matches || svg.closest(".hurrying");
  if (stepped && before && !still) return glide(svg, view, to);
  cancelAnimationFrame(view.glide);
  Object.assign(view, { x: to.x, y: to.y });
  update(svg, view);
}

// Zooms about a point of the picture, or else about the middle.
export function zoomBy(svg, factor, about = { ...views.get(svg) }) {
  const view = views.get(svg);
  const zoom = clamp(zoomOf(view) * factor, 1, MAX_ZOOM);
  for (const axis of "xy")
    view[axis] = about[axis] - ((about[axis] - view[axis]) * zoomOf(view)) / zoom;
  view.zoom = zoom;
  update(svg, view);
}

export function panBy(svg, right, down) {
  const view = views.get(svg);
  const { a: scale } = svg.getScreenCTM();
  cancelAnimationFrame(view.glide);
  view.x -= right / scale;
  view.y -= down / scale;
  update(svg, view);
}

// Switches between the whole picture and the readable part around the current node.
export function toggleOverview(svg) {
  const view = views.get(svg);
  view.zoom = zoomOf(view) > 1 ? 1 : null;
  view.toggled = true;
  refit(svg);
}

const resized = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (!target.isConnected) resized.unobserve(target);
    for (const svg of target.children) if (views.has(svg)) refit(svg);
  }
});

// Takes charge of new pictures. If one is a redrawing of `replaced`, it keeps that picture's view.
export function adopt(replaced) {
  for (const svg of document.querySelectorAll(PICTURES)) {
    if (!views.has(svg)) views.set(svg, carriedOver(replaced, svg));
    resized.observe(svg.parentElement);
    refit(svg, { stepped: true });
  }
}

// Give the incoming picture the current view and the buttons before the morph, so that the morph
// does not reset them. Likewise keep the style attribute, which holds --zoom and --least.
htmx.registerExtension("viewport", {
  htmx_before_morph_node(_, { oldNode, newNode }) {
    if (!views.has(oldNode)) return;
    if (!newNode.matches("svg:is([data-zoomable], [data-text-size])"))
      return void views.delete(oldNode);
    views.set(oldNode, carriedOver(oldNode, newNode));
    show(newNode, views.get(oldNode));
  },
  htmx_before_morph_attr: (element, { attrName }) => !(attrName === "style" && views.has(element)),
});
document.addEventListener("htmx:after:swap", () => adopt());
adopt();
