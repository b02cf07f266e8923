// The graph editor. The text is the only model of the graph. Each gesture is sent to the server
// with the text, and the server answers with a draft: the new text, its picture and its address.
import { pathOf, queryOf, setAddress } from "./address.js";
import { carriedTo } from "./embed.js";
import { ask, navigate } from "./transport.js";
import { adopt } from "./viewport.js";
import { pointIn } from "./zoom.js";

const TYPING_MS = 250;
const CLICK_SLACK = 5; // Pixels that a press may move and still be a click.
const MIN_HIT_RADIUS = 18; // In pixels, so that a finger can hit a small node.
const NUDGE = 10;
const LINKS = ".masthead a[data-carries]";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEYS = {
  n: "add",
  s: "start",
  g: "goal",
  t: "two-way",
  r: "reverse",
  delete: "delete",
  backspace: "delete",
};

const editor = document.getElementById("editor");
const canvas = document.getElementById("canvas");
const inspector = document.getElementById("inspector");
const box = document.getElementById("editor-text");
const note = document.getElementById("editor-note");
const error = document.getElementById("editor-error");
const redoStack = [];
const undoStack = [];
let draft;
let selection = {};
let turn = Promise.resolve();
// Consecutive changes of one group, such as the digits of a number, are undone together.
let undoGroup = null;
let digits = ""; // The number being typed on the canvas.
let typing = null; // The timer that sends the text box after a pause in typing.
let drag = null;
let drawing = false; // While true, a change of focus comes from show(), not from the visitor.

const picture = () => canvas.querySelector("svg");
const nodes = () => [...canvas.querySelectorAll("[data-node]")];
const field = (name) => inspector.querySelector(`[data-sets=${name}]`);
const selectionOf = ({ dataset: { node, edge } }) => (node ? { node } : { edge });

function kindOf(what) {
  if ("node" in what) return "node";
  return "edge" in what ? "edge" : "nothing";
}

const placeOf = (node) => ({ x: Number(node.dataset.x), y: Number(node.dataset.y) });
const selected = () =>
  nodes().find((node) => node.dataset.node === selection.node) ??
  canvas.querySelector(`[data-edge="${selection.edge}"]`);
const focusCanvas = () => (selected() ?? picture()).focus({ preventScroll: true });

// Runs steps one after another, so that a quick gesture acts on the result of the one before.
function inTurn(step) {
  turn = turn.then(step).catch(reportError);
}

function say(text, refused = false) {
  note.textContent = text;
  note.classList.toggle("refused", refused);
}

// Shows the inspector's controls for a node, an edge or nothing.
function offer(kind) {
  for (const control of inspector.children) control.hidden = !control.dataset.for.includes(kind);
}

function select(wanted) {
  selection = wanted;
  const element = selected();
  if (!element) selection = {};
  canvas.querySelector(".selected")?.classList.remove("selected");
  element?.classList.add("selected");
  if (!inspector.querySelector("input:focus")) offer(kindOf(selection));
  for (const input of inspector.querySelectorAll("input")) {
    if (input.matches(":focus") && input.value !== input.defaultValue) continue;
    input.value = input.defaultValue = element?.dataset[input.dataset.sets] ?? "";
    if (input.matches(":focus")) input.select();
  }
  for (const button of inspector.querySelectorAll("[aria-pressed]")) {
    button.ariaPressed = element?.getAttribute(`data-${button.dataset.edit}`) ?? false;
  }
}

function show(next, { keepText = false } = {}) {
  draft = { ...draft, ...next };
  const old = picture();
  const focused = old?.contains(document.activeElement);
  drawing = true;
  canvas.innerHTML = draft.picture;
  adopt(old);
  select(draft.selection);
  if (focused || document.activeElement.closest("[hidden]")) focusCanvas();
  drawing = false;
  if (!keepText) box.value = draft.text;
  box.ariaInvalid = draft.mistake ? "true" : null;
  error.hidden = !draft.mistake;
  error.textContent = draft.mistake;
  editor.classList.toggle("blocked", Boolean(draft.mistake));
  editor.querySelector("[data-edit=undo]").ariaDisabled = !undoStack.length;
  editor.querySelector("[data-edit=redo]").ariaDisabled = !redoStack.length;
  say(draft.mistake ? editor.dataset.blocked : draft.summary);
  setAddress(carriedTo(draft.address), { replace: true, fleeting: undoGroup === "nudge" });
  for (const link of document.querySelectorAll(LINKS)) {
    const address = link.getAttribute("href");
    const rival = [...queryOf(address)].filter(([name]) => name.startsWith("vs_"));
    const query = new URLSearchParams([...new URLSearchParams(draft.query), ...rival]);
    link.href = `${pathOf(address)}?${query}`;
  }
}

// Resolves to whether the server took the change.
async function send(fields, { group = null, keepText = false } = {}) {
  const body = new URLSearchParams({ text: draft.text, ...draft.canvas, ...fields });
  const answer = await ask(draft.endpoint, { method: "POST", body })
    .then(JSON.parse)
    .catch((error) => ({ error: error.message }));
  if (answer.error) {
    say(answer.error, true);
    return false;
  }
  if (answer.text !== draft.text) {
    if (!group || group !== undoGroup) undoStack.push({ ...draft, selection });
    undoGroup = group;
    redoStack.length = 0;
  }
  show(answer, { keepText: keepText || typing !== null });
  return true;
}

function change(action, fields = {}, options = {}) {
  if (draft.mistake) return say(editor.dataset.blocked, true);
  return send(
    { action, ...selection, two_way: document.getElementById("new-edges").value, ...fields },
    options,
  );
}

function readText() {
  if (typing === null) return;
  clearTimeout(typing);
  typing = null;
  const text = box.value;
  inTurn(() => send({ text }, { group: "text", keepText: true }));
}

// Undo or redo: shows the top draft of one stack, and saves the current draft on the other.
function restoreDraft(from, to) {
  if (!from.length) return;
  to.push({ ...draft, selection });
  undoGroup = null;
  show(from.pop());
}

const COMMANDS = {
  undo: () => restoreDraft(undoStack, redoStack),
  redo: () => restoreDraft(redoStack, undoStack),
  blank: () => send({ text: "" }),
  search() {
    const obstacle = draft.mistake ? editor.dataset.blocked : draft.lacking;
    if (obstacle) say(obstacle, true);
    else leaveFor(draft.search);
  },
};

// Leaves the page, unless a field still holds a value that the server refused. Then it focuses that
// field.
function leaveFor(address) {
  const refused = [...inspector.querySelectorAll("input")].find(
    (input) => input.value !== input.defaultValue,
  );
  if (refused) focusField(refused.dataset.sets);
  else navigate(carriedTo(address));
}

// A link to another view holds the graph, so wait for pending changes before following it.
function followLink(event) {
  const link = event.target.closest(LINKS);
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  readText();
  inTurn(() => leaveFor(link.getAttribute("href")));
}

function command(name) {
  readText();
  digits = "";
  if (["add", "blank", "delete"].includes(name)) focusCanvas();
  inTurn(COMMANDS[name] ?? (() => change(name)));
}

function choose(element) {
  const wanted = selectionOf(element);
  digits = "";
  inTurn(() => {
    undoGroup = null;
    select(wanted);
  });
}

// Does not wait for pending changes, so that the very next key goes into the field.
function focusField(name) {
  offer(field(name).parentElement.dataset.for);
  field(name).focus();
  field(name).select();
}

function commit(input, { stay = false } = {}) {
  const { value, defaultValue } = input;
  if (value === defaultValue) return;
  input.defaultValue = value;
  inTurn(async () => {
    if (await change(input.dataset.sets, { value })) return;
    input.defaultValue = defaultValue;
    input.value = value;
    if (stay) focusField(input.dataset.sets);
  });
}

function typeDigit(key) {
  const first = !digits;
  digits = key === "backspace" ? digits.slice(0, -1) : digits + key.replace(",", ".");
  const value = digits.replace(/^\./, "0.");
  inTurn(() => {
    if (first) undoGroup = null;
    return change("edge" in selection ? "cost" : "estimate", { value }, { group: "number" });
  });
}

function nudge([right, down]) {
  inTurn(() => {
    if (!("node" in selection)) return;
    const { x, y } = placeOf(selected());
    return change("move", { x: x + right * NUDGE, y: y + down * NUDGE }, { group: "nudge" });
  });
}

function canvasKey(event) {
  const key = event.key.toLowerCase();
  if (event.shiftKey && ARROWS[event.key]) return; // zoom.js pans with these.
  if (/^[\d.,]$/.test(key) || (key === "backspace" && digits)) typeDigit(key);
  else if (key === "enter" && digits) digits = "";
  else if (KEYS[key]) command(KEYS[key]);
  else if (ARROWS[event.key]) nudge(ARROWS[event.key]);
  else if (["enter", "f2", " "].includes(key)) focusField("edge" in selection ? "cost" : "rename");
  else if (key === "e") {
    inTurn(() => {
      if ("edge" in selection) select({ node: selected().dataset.source });
    });
    focusField("connect");
  } else return;
  event.preventDefault();
}

function keyDown(event) {
  const { target } = event;
  const key = event.key.toLowerCase();
  if (event.altKey) return;
  if (event.ctrlKey || event.metaKey) {
    const name = { enter: "search", z: event.shiftKey ? "redo" : "undo", y: "redo" }[key];
    if (!name || (name !== "search" && target.matches("input"))) return;
    event.preventDefault();
    if (target.dataset.sets) commit(target);
    command(name);
  } else if (target.dataset.sets && (key === "enter" || key === "escape")) {
    event.preventDefault();
    if (key === "enter") commit(target, { stay: true });
    else target.value = target.defaultValue;
    digits = "";
    picture().focus({ preventScroll: true });
    inTurn(() => {
      if (!picture().matches(":focus")) return;
      select(selection);
      focusCanvas();
    });
  } else if (picture().contains(target)) canvasKey(event);
}

function nodeAt(point) {
  const distance = (node) => Math.hypot(placeOf(node).x - point.x, placeOf(node).y - point.y);
  const [nearest] = nodes().sort((a, b) => distance(a) - distance(b));
  if (!nearest) return null;
  const reach = Math.max(
    nearest.querySelector(".halo").r.baseVal.value,
    MIN_HIT_RADIUS / picture().getScreenCTM().a,
  );
  return distance(nearest) <= reach ? nearest : null;
}

function press(event) {
  if (!picture().contains(event.target) || event.button || !event.isPrimary) return;
  const endsTyping = Boolean(digits) || document.activeElement.matches("#inspector input");
  document.activeElement.blur(); // Commits what was typed, before the selection changes.
  readText();
  const point = pointIn(picture(), event);
  const item = nodeAt(point) ?? event.target.closest("[data-edge]");
  drag = { from: event, point, item, moved: false, endsTyping };
  digits = "";
  if (!item) return; // A drag from empty canvas pans.
  event.preventDefault();
  item.focus({ preventScroll: true });
  canvas.setPointerCapture(event.pointerId);
}

// A dragged node follows the pointer. Over another node it returns to its place, and the edge that
// a drop would add is shown instead.
function move(event) {
  if (event.pointerId !== drag?.from.pointerId) return;
  drag.moved ||=
    Math.hypot(event.clientX - drag.from.clientX, event.clientY - drag.from.clientY) > CLICK_SLACK;
  const node = drag.moved && nodes().find((each) => each.dataset.node === drag.item?.dataset.node);
  if (!node) return;
  const [home, point] = [placeOf(node), pointIn(picture(), event)];
  const over = nodeAt(point);
  drag.target = over === node ? null : over;
  drag.to = { x: home.x + point.x - drag.point.x, y: home.y + point.y - drag.point.y };
  const [at, end] = drag.target ? [home, placeOf(over)] : [drag.to, drag.to];
  for (const each of nodes()) each.classList.toggle("target", each === drag.target);
  node.setAttribute("transform", `translate(${at.x} ${at.y})`);
  canvas.querySelector(".band").setAttribute("d", `M${home.x} ${home.y}L${end.x} ${end.y}`);
}

function release(event) {
  if (event.pointerId !== drag?.from.pointerId) return;
  const { item, point, moved, target, to, endsTyping } = drag;
  const { left, right, top, bottom } = picture().getBoundingClientRect();
  const inside =
    event.clientX > left && event.clientX < right && event.clientY > top && event.clientY < bottom;
  drag = null;
  if (event.type === "pointerup" && !item && !moved) {
    focusCanvas();
    // A click that ends some typing adds nothing. The second press of a double click finds
    // the node that the first has made.
    if (!endsTyping) {
      inTurn(() => {
        if (!nodeAt(point)) return change("add", { x: point.x, y: point.y });
      });
    }
  } else if (to) {
    const [action, fields] = target ? ["connect", { value: target.dataset.node }] : ["move", to];
    const meant = event.type === "pointerup" && inside;
    inTurn(async () => {
      if (meant && (await change(action, { ...selectionOf(item), ...fields }))) return;
      // The drag was cancelled or refused. Redraw to put the node back, and keep the message.
      const [text, refused] = [note.textContent, note.matches(".refused")];
      show({ selection }, { keepText: true });
      say(text, refused);
    });
  }
}

function start() {
  show(JSON.parse(editor.dataset.draft));
  editor.addEventListener("keydown", keyDown);
  document.addEventListener("click", followLink);
  editor.addEventListener("click", ({ target }) => {
    if (target.dataset.edit) command(target.dataset.edit);
  });
  inspector.addEventListener("focusout", ({ target }) => {
    if (target.dataset.sets) commit(target);
  });
  box.addEventListener("blur", readText);
  box.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(readText, TYPING_MS);
  });
  canvas.addEventListener("focusin", ({ target }) => {
    if (!drawing && target.matches("[role=button]")) choose(target);
  });
  canvas.addEventListener("pointerdown", press);
  canvas.addEventListener("dblclick", (event) => {
    if (event.target.closest("button")) return;
    inTurn(() => {
      if (selected()) focusField("edge" in selection ? "cost" : "rename");
    });
  });
  addEventListener("pointermove", move);
  for (const name of ["pointerup", "pointercancel"]) addEventListener(name, release);
}

if (editor) start();
