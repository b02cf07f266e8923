// The player of an exported HTML file. Each step is a <template> in the page.
const slides = document.querySelectorAll("template");
const shown = document.getElementById("shown");
const slider = document.getElementById("steps");
const toggle = document.getElementById("toggle");
const pace = document.getElementById("pace");
const spoken = document.getElementById("spoken");
const [first, last] = [Number(slider.min), Number(slider.max)];
let timer = null;

function show(step) {
  slider.value = step; // The slider keeps it within the range.
  shown.replaceChildren(slides[slider.value - first].content.cloneNode(true));
}

// A screen reader hears the step that the player stops on, and none while it plays.
function stopAt(step) {
  clearTimeout(timer);
  timer = null;
  toggle.textContent = toggle.dataset.play;
  show(step);
  spoken.textContent = [...shown.querySelectorAll(".export-told")]
    .map((told) => told.textContent)
    .join(" ");
}

function playFrom(step) {
  if (step >= last) return stopAt(last);
  show(step);
  toggle.textContent = toggle.dataset.pause;
  timer = setTimeout(playFrom, 1000 / pace.value, step + 1);
}

const at = () => slider.valueAsNumber;

function togglePlay() {
  if (timer) stopAt(at());
  else playFrom(at() === last ? first : at());
}

const controls = {
  first: () => stopAt(first),
  back: () => stopAt(at() - 1),
  toggle: togglePlay,
  next: () => stopAt(at() + 1),
  last: () => stopAt(last),
};
const KEYS = {
  " ": "toggle",
  k: "toggle",
  ArrowRight: "next",
  ArrowLeft: "back",
  PageDown: "next",
  PageUp: "back",
  Home: "first",
  End: "last",
};

for (const [id, act] of Object.entries(controls))
  document.getElementById(id).addEventListener("click", act);
slider.addEventListener("input", () => stopAt(at()));
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!KEYS[key] || event.ctrlKey || event.metaKey || event.altKey) return;
  if (target === pace || (key === " " && target.matches("button"))) return;
  event.preventDefault();
  controls[KEYS[key]]();
});
