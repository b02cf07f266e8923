// Paints on a grid, by pointer or keyboard. Each stroke becomes a new address, and so a new run.
import { changedAddress, currentQuery } from "./address.js";
import { pause, run } from "./player.js";
import { tell } from "./remote.js";
import { ask } from "./transport.js";

const SOURCE = ["example", "text", "stored", "size", "walls", "wall", "seed"];
const ENDS = ["start", "goal"];
const ARROWS = { ArrowUp: [0, -1], ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, 1] };
const GRIP_PIXELS = 10;

const board = () => document.getElementById("board");
const palette = () => document.getElementById("brushes").dataset;
const endAt = (name) => board().dataset[name].split(",").map(Number);
const brush = () => chosen ?? palette().usual;

const edited = []; // The options before and after each edit.
let chosen = null;
let stroke = null; // The ink and cells of a drag that is under way.
let cursor = null;
let edits = Promise.resolve();

const gridOptions = () =>
  Object.fromEntries([...SOURCE, ...ENDS].map((name) => [name, currentQuery().get(name) ?? ""]));

// Where in `edited` the grid on screen was made. Back, or another example, may have left that behind.
const lastEdit = () =>
  edited.findLastIndex(({ after }) => JSON.stringify(after) === JSON.stringify(gridOptions()));

function inside([x, y]) {
  const { width, height } = board().dataset;
  return [Math.min(Math.max(x, 0), width - 1), Math.min(Math.max(y, 0), height - 1)];
}

const toScreen = () => board().querySelector(".cells").getScreenCTM();

function cellUnder({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toScreen().inverse());
  return [Math.floor(x), Math.floor(y)];
}

// On a large map the start and goal are smaller than a pointer can aim at, so they can be gripped
// from nearby. A brush has to reach the cells beside them, and so grips only their own.
function endUnder(event) {
  return ENDS.find((name) => {
    const [column, row] = endAt(name);
    const { x, y } = new DOMPoint(column + 0.5, row + 0.5).matrixTransform(toScreen());
    const near =
      brush() === "none" && Math.hypot(x - event.clientX, y - event.clientY) < GRIP_PIXELS;
    return near || `${cellUnder(event)}` === `${column},${row}`;
  });
}

// A quick drag skips cells. The ones between join edge to edge, so that a wall has no gap.
function extend([toX, toY]) {
  if (ENDS.includes(stroke.ink)) return (stroke.cells = [[toX, toY]]);
  let [x, y] = stroke.cells.at(-1);
  const [across, down] = [Math.abs(toX - x), Math.abs(toY - y)];
  while (x !== toX || y !== toY) {
    if (y === toY || Math.abs(toX - x) * down > Math.abs(toY - y) * across) x += Math.sign(toX - x);
    else y += Math.sign(toY - y);
    stroke.cells.push([x, y]);
  }
}

// The server's picture knows nothing of the brush, so this follows every swap too.
function redraw() {
  if (!board()) return;
  for (const button of document.querySelectorAll("[data-brush]")) {
    button.setAttribute("aria-pressed", button.dataset.brush === brush());
  }
  document.getElementById("unpaint").disabled = lastEdit() < 0;
  board().classList.toggle("painting", brush() !== "none");
  const [x, y] = inside(cursor ?? endAt("start"));
  board().querySelector(".cursor").setAttribute("transform", `translate(${x} ${y})`);
  document.getElementById("brush-cell").textContent = cursor ? `${x},${y}` : "";
  if (stroke) preview(stroke);
}

function preview({ ink, cells }) {
  const path = board().querySelector(".stroke");
  path.dataset.ink = ink;
  path.setAttribute("d", cells.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join(""));
}

// The options that a stroke changes, if it changes any.
async function changesFor({ ink, cells }) {
  const text = await ask(changedAddress({}, "/text"));
  const rows = text.split("\n").map((row) => [...row]);
  // The address may be ahead of the picture.
  const ends = Object.fromEntries(
    ENDS.map((name) => [name, currentQuery().get(name) ?? `${endAt(name)}`]),
  );
  if (ENDS.includes(ink)) {
    const [[x, y]] = cells;
    if (rows[y][x] === "#") throw new Error(palette().blocked);
    return `${x},${y}` === ends[ink] ? null : { [ink]: `${x},${y}` };
  }
  const spared = Object.values(ends).map(
    (end) => `${end.normalize("NFKC").match(/\d+/g).map(Number)}`,
  );
  for (const [x, y] of cells) {
    const onAnEnd = spared.includes(`${x},${y}`);
    if (!onAnEnd || (ink !== "#" && !"SG".includes(rows[y][x]))) rows[y][x] = ink;
  }
  const painted = rows.map((row) => row.join("")).join("\n");
  if (painted === text) return null;
  const body = new FormData();
  body.set("text", painted);
  const link = JSON.parse(await ask("/grid/link", { method: "POST", body }));
  return { ...Object.fromEntries(SOURCE.map((name) => [name, ""])), ...ends, ...link };
}

// A search that was under way or over shows its new result at once.
function rerun(changes) {
  const { at, last } = document.getElementById("moment").dataset;
  run({ ...changes, step: at === "0" && last !== "0" ? "" : "end" });
}

// Edits take turns, because each builds on the address that the last one left.
function inTurn(edit) {
  edits = edits.then(edit).catch((error) => {
    tell(error.message);
    preview({ ink: "", cells: [] });
  });
}

function commit(finished) {
  preview(finished);
  inTurn(async () => {
    const changes = await changesFor(finished);
    if (!changes) return preview({ ink: "", cells: [] });
    const before = gridOptions();
    rerun(changes);
    edited.push({ before, after: gridOptions() });
  });
}

const undo = () => inTurn(() => lastEdit() >= 0 && rerun(edited.splice(lastEdit(), 1)[0].before));

function begin(event) {
  if (!event.target.closest("#board") || event.button !== 0 || !event.isPrimary) return;
  const cell = cellUnder(event);
  const ink = endUnder(event) ?? (`${inside(cell)}` === `${cell}` ? brush() : "none");
  if (ink === "none") return;
  event.preventDefault(); // Tells the zoom not to pan.
  pause();
  stroke = { ink, cells: [endUnder(event) ? endAt(ink) : cell] };
  redraw();
}
document.addEventListener("pointerdown", begin, { capture: true });

document.addEventListener("pointermove", (event) => {
  if (stroke && event.isPrimary) {
    cursor = inside(cellUnder(event));
    extend(cursor);
    redraw();
  } else if (event.target.closest?.("#board")) {
    board().classList.toggle("gripping", Boolean(endUnder(event)));
  }
});

document.addEventListener("pointerup", ({ target }) => {
  if (stroke) commit(stroke);
  // After using the pointer, the arrow keys should step through the search again.
  if (stroke || target.closest?.("#board")) board().blur();
  stroke = null;
});

document.addEventListener("pointercancel", () => {
  if (stroke) preview({ ink: "", cells: [] });
  stroke = null;
});

document.addEventListener("click", ({ target }) => {
  if (target.id === "unpaint") undo();
  if (!target.dataset.brush) return;
  chosen = target.dataset.brush;
  redraw();
});

function inkOf(key) {
  if (key === " " || key === "Enter") return brush() === "none" ? "#" : brush();
  return /^[#.1-9]$/.test(key) ? key : { s: "start", g: "goal" }[key.toLowerCase()];
}

function press(event) {
  const { key, target } = event;
  if (!board() || target.matches("input:not(#slider), textarea")) return;
  if ((event.ctrlKey || event.metaKey) && key === "z") undo();
  else if (target !== board() || event.ctrlKey || event.metaKey) return;
  else if (ARROWS[key] ? !event.shiftKey : inkOf(key)) {
    const [x, y] = inside(cursor ?? endAt("start"));
    const [dx, dy] = ARROWS[key] ?? [0, 0];
    cursor = inside([x + dx, y + dy]);
    if (!ARROWS[key]) commit({ ink: inkOf(key), cells: [cursor] });
    redraw();
  } else return;
  event.preventDefault();
}
document.addEventListener("keydown", press, { capture: true });

document.addEventListener("htmx:after:swap", redraw);
redraw();
