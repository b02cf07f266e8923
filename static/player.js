// Moves through a run. The address says where we are, and the server draws it.
import { changedAddress, currentAddress, currentQuery, remember, setAddress } from "./address.js";
import { cancel, isBusy, redirectedTo, request, rest, tell } from "./remote.js";

const POLL_MS = 300;
const MOST_QUEUED_STEPS = 10; // A key that is held down should not run on long after it is let go.
const MOST_FETCHES_A_SECOND = 10;
const queued = [];
const changedFields = new Set(); // Since the page was last drawn.
let playing = false;
let pageOutdated = false;
let poll;
let wanted = null; // Where the slider is headed, until that is asked for.

const shown = () => document.getElementById("moment")?.dataset;
// Moving on drops what was picked out at the last step. A replay keeps its solution.
const place = (at) => ({
  [shown().axis]: at,
  row: "",
  ...(shown().axis === "move" || { solution: "" }),
});
// While the search has yet to reach the step in the address, the step on screen is only a stand-in.
const placeAhead = (by) => ("behind" in shown() ? {} : place(Number(shown().at) + by));
const ended = () => shown().at === shown().last && !("pending" in shown());
const speed = () => document.getElementById("speed");

function setPlaying(on) {
  // A screen reader hears each step when stepping, but only the last one of a playback.
  for (const status of playing === on ? [] : document.querySelectorAll("#moment [role=status]")) {
    status.ariaLive = on ? "off" : "polite";
    if (!on) status.append(...status.children);
  }
  playing = on;
  document.body.classList.toggle("playing", on);
  document.body.classList.toggle("hurrying", on && speed().value > 5);
}

function leaveStream() {
  if (!playing) return;
  setPlaying(false);
  cancel();
  remember(placeAhead(0), { replace: true });
}

// Shows what the address says. Only the frame is fetched unless an option has changed.
export async function show({ wholePage = false } = {}) {
  clearTimeout(poll);
  pageOutdated ||= wholePage || !document.getElementById("frame");
  const headers = changedFields.size ? { "Searchscope-Changed": [...changedFields].join(" ") } : {};
  const outcome = pageOutdated
    ? await request(currentAddress(), {
        target: "#page",
        select: "#page",
        swap: "outerMorph",
        headers,
      })
    : await request(changedAddress({}, "/frame"), { target: "#frame" });
  if (outcome === "retry") return show();
  if (outcome === "refused") forgetWishes();
  if (outcome !== "done") return;
  if (redirectedTo()) dropLeftovers(redirectedTo());
  changedFields.clear();
  if (pageOutdated) document.dispatchEvent(new Event("page:changed"));
  pageOutdated = false;
  while (queued.length && !isBusy()) queued.shift()();
  if (!isBusy()) watch();
}

// The server has left out options that did not fit what was just typed.
function dropLeftovers(kept) {
  const asked = currentQuery();
  const dropped = [...new Set([...asked.keys(), ...kept.keys()])].filter(
    (name) => asked.get(name) !== kept.get(name),
  );
  remember(
    dropped.map((name) => [name, kept.get(name) ?? ""]),
    { replace: true },
  );
  const labels = dropped.flatMap(
    (name) => document.getElementById(`option-${name}`)?.labels[0].textContent ?? [],
  );
  if (labels.length)
    tell(`${document.getElementById("options").dataset.dropped} ${labels.join(", ")}`);
}

export function watch() {
  clearTimeout(poll);
  if (document.querySelector("[data-pending]")) poll = setTimeout(show, POLL_MS);
}

export function go(changes, options = {}) {
  tell(null);
  leaveStream();
  remember(changes, options);
  show(options);
}

function forgetWishes() {
  queued.length = 0;
  wanted = null;
}

// Starts another run, from its first step. `field` names the one that the visitor changed, if any.
export function run(changes, field) {
  forgetWishes();
  if (field) changedFields.add(field);
  const part = currentQuery().has("part") ? "0" : "";
  const reset = {
    step: "",
    move: "",
    part,
    row: "",
    solution: "",
    ...Object.fromEntries(new URLSearchParams(changes)),
  };
  go(reset, { wholePage: true });
}

// Changes what is shown of the run, without interrupting playback.
export function look(changes) {
  const resume = playing;
  leaveStream();
  remember(changes, { replace: true });
  if (resume) play();
  else show();
}

export function restore() {
  setPlaying(false);
  forgetWishes();
  document.activeElement?.blur();
  show({ wholePage: true });
}

async function play() {
  clearTimeout(poll);
  const from = ended() ? place(0) : placeAhead(0);
  if (!playing) setAddress(changedAddress(from));
  setPlaying(true);
  let outcome = await request(changedAddress(from, "/stream"), {
    target: "#frame",
    mayBeFull: true,
  });
  if (outcome === "full") outcome = await playFrameByFrame(from);
  if (outcome === "replaced") return;
  if (outcome !== "refused" && !ended()) return play();
  leaveStream();
}

// For when the server has no stream to spare. Resolves to the outcome of its last request.
async function playFrameByFrame(from) {
  const fetchesASecond = Math.min(speed().value, MOST_FETCHES_A_SECOND);
  let due = performance.now();
  for (let next = from; ; next = placeAhead(Math.round(speed().value / fetchesASecond))) {
    const outcome = await request(changedAddress(next, "/frame"), { target: "#frame" });
    if (outcome !== "done" || ended()) return outcome;
    due = Math.max(due + 1000 / fetchesASecond, performance.now());
    if (!(await rest(due - performance.now()))) return "replaced";
  }
}

// Quick presses each count, even before the last one has been drawn.
function inTurn(action, mostQueued = MOST_QUEUED_STEPS) {
  return function attempt() {
    if (!isBusy() || playing) action();
    else if (queued.length < mostQueued) queued.push(attempt);
  };
}

// What a tile or an Undo button does depends on the page, so it is read when its turn comes.
export function takeTurn(id) {
  inTurn(() => {
    const element = document.getElementById(id);
    if (element?.matches("[data-turn]:not(:disabled)")) go(element.dataset.turn);
  }, Infinity)();
}

const stepBy = (by) =>
  inTurn(() => go(place(Math.min(Math.max(Number(shown().at) + by, 0), shown().last))));

function shiftSpeed(by) {
  const menu = speed();
  menu.selectedIndex = Math.min(Math.max(menu.selectedIndex + by, 0), menu.length - 1);
  look({ speed: menu.value });
}

export function pause() {
  leaveStream();
  watch();
}

export const controls = {
  first: inTurn(() => go(place(0))),
  back: stepBy(-1),
  next: stepBy(1),
  last: inTurn(() => go(place("pending" in shown() ? "end" : shown().last))),
  play: inTurn(() => (playing ? pause() : play())),
  slower: () => shiftSpeed(-1),
  faster: () => shiftSpeed(1),
};

let dragging = false;
let scrubbed = false;

// One request at a time, always for the newest position, so a drag draws as it goes.
export function scrub(slider) {
  const waiting = wanted !== null && queued.length > 0;
  wanted = slider.value;
  if (waiting) return;
  inTurn(() => {
    const at = wanted;
    wanted = null;
    go(place(at), { replace: scrubbed, fleeting: scrubbed });
    scrubbed = dragging;
  })();
}

addEventListener("pointerdown", ({ target }) => {
  dragging = target.id === "slider";
  scrubbed = false;
  if (dragging) pause();
});
for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => (dragging = false));

document.addEventListener("htmx:after:swap", () => {
  const slider = document.getElementById("slider");
  if (slider) slider.value = wanted ?? (dragging ? slider.value : shown().at);
  if (playing) remember(placeAhead(0), { replace: true, fleeting: true });
});

// A browser allows six connections to a host, so a hidden tab gives its stream up.
document.addEventListener("visibilitychange", () => document.hidden && playing && pause());
