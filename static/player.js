// Moves through a run. The address says where we are, and the server draws it.
import { busy, cancel, changedAddress, currentQuery, remember, request } from "./remote.js";

const POLL_MS = 300;
const MOST_QUEUED = 10;
const queued = [];
let playing = false;
let pageOutdated = false;
let poll;
let wanted = null; // Where the slider is headed, until that is asked for.

const shown = () => document.getElementById("moment")?.dataset;
// Moving on drops what was picked out at the last step. A replay keeps its solution.
const place = (at) => ({ [shown().axis]: at, row: "", ...(shown().axis === "move" || { solution: "" }) });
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
  remember(place(shown().at), { replace: true });
}

// Shows what the address says. Only the frame is fetched unless an option has changed.
export async function show({ wholePage = false } = {}) {
  clearTimeout(poll);
  pageOutdated ||= wholePage || !document.getElementById("frame");
  const outcome = pageOutdated
    ? await request(location.href, { target: "#page", select: "#page", swap: "outerMorph" })
    : await request(`${location.pathname}/frame${location.search}`, { target: "#frame" });
  if (outcome === "retry") return show();
  if (outcome !== "done") return;
  if (pageOutdated) document.dispatchEvent(new Event("page:changed"));
  pageOutdated = false;
  if (queued.length) queued.shift()();
  else watch();
}

export function watch() {
  clearTimeout(poll);
  if (document.querySelector("[data-pending]")) poll = setTimeout(show, POLL_MS);
}

export function go(changes, options = {}) {
  leaveStream();
  remember(changes, options);
  show(options);
}

function forgetWishes() {
  queued.length = 0;
  wanted = null;
}

// Starts another run, from its first step.
export function run(changes) {
  forgetWishes();
  const part = currentQuery().has("part") ? "0" : "";
  const reset = { step: "", move: "", part, row: "", solution: "", ...Object.fromEntries(new URLSearchParams(changes)) };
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
  const from = place(ended() ? 0 : shown().at);
  if (!playing) history.pushState(null, "", changedAddress(from));
  setPlaying(true);
  const address = changedAddress(from).replace("?", "/stream?");
  const outcome = await request(address, { target: "#frame" });
  if (outcome === "replaced") return;
  if (outcome !== "refused" && !ended()) return play();
  leaveStream();
}

// Quick presses each count, even before the last one has been drawn.
function inTurn(action) {
  return function attempt() {
    if (!busy || playing) action();
    else if (queued.length < MOST_QUEUED) queued.push(attempt);
  };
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
    go(place(at), { replace: scrubbed });
    scrubbed = dragging;
  })();
}

addEventListener("pointerdown", ({ target }) => {
  dragging = target.id === "slider";
  scrubbed = false;
  if (dragging) pause();
});
for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => (dragging = false));

let notedAt = 0;
document.addEventListener("htmx:after:swap", () => {
  const slider = document.getElementById("slider");
  if (slider) slider.value = wanted ?? (dragging ? slider.value : shown().at);
  // Browsers ration changes to the address, so a stream notes its step twice a second at most.
  if (playing && performance.now() - notedAt > 450) {
    notedAt = performance.now();
    remember(place(shown().at), { replace: true });
  }
});

// A browser allows six connections to a host, so a hidden tab gives its stream up.
document.addEventListener("visibilitychange", () => document.hidden && playing && pause());
