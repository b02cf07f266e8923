// My code: runs and tests the student's files in the runner, and lets the player step through that.
import { pathOf, queryOf, remember } from "./address.js";
import {
  DESK_ACTIONS,
  address,
  allFiles,
  layOutDesk,
  markLine,
  openDesk,
  openFiles,
  words,
} from "./code_desk.js";
import { go, pause, show } from "./player.js";
import { forgetFrames } from "./prefetch.js";
import { cancel } from "./remote.js";
import { callRunner, prepareRunner, stopRunner } from "./runner.js";
import { answerInPage } from "./transport.js";

let settings = null;
let finding = null; // What the runner holds: its `output` and `backdrop`, and what was `asked`.
let attempt = null; // The press of Run or Test that is under way.
let runsNext = false;

const byId = (id) => document.getElementById(id);
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
const estimates = () => byId("code-copes")?.value;
const optionsShown = () => JSON.stringify([settings.options, estimates()]);
const codeShown = () => address() && JSON.stringify([address(), allFiles()]);

function say(text, { wrong = false } = {}) {
  if (!byId("own-code")) return;
  byId("code-said").textContent = text;
  byId("code-news").classList.toggle("wrong", wrong);
  byId("code-stop").hidden = !attempt;
}

function markIfOutdated() {
  byId("own-code").classList.toggle("outdated", Boolean(finding) && finding.code !== codeShown());
}

function drawFinding() {
  byId("code-output").textContent = finding?.output ?? "";
  byId("code-backdrop").innerHTML = finding?.backdrop ?? "";
  markIfOutdated();
}

function dropFinding() {
  if (byId("moment")) pause();
  finding = null;
  cancel();
  forgetFrames();
  byId("frame").replaceChildren();
  drawFinding();
  markLine();
}

function abandon() {
  if (!attempt) return;
  attempt = null;
  stopRunner();
}

function cancelAttempt() {
  abandon();
  say(words("stopped"));
}

function sayStatus({ kind, done, total }) {
  say(words(kind, { done: megabytes(done), total: megabytes(total) }));
}

function sayFailure({ cause, message }, place) {
  const key = cause === "stopped" ? "stuck" : cause === "crashed" && place ? "crashedAt" : cause;
  say(cause === "unavailable" ? message : words(key, place), { wrong: true });
  if (place) markLine(place.file, place.line);
}

async function start(action) {
  abandon();
  dropFinding();
  if (!address()) return say(words("noFunction"), { wrong: true });
  if (action === "test" && !settings.testable) return say(words("untestable"), { wrong: true });
  const mine = (attempt = { options: optionsShown(), code: codeShown(), address: address() });
  const { kind, algorithm, options } = settings;
  const about =
    action === "run"
      ? { kind, options }
      : { options: { ...options, algorithm, estimates: estimates() } };
  const given = { files: allFiles(), code: address(), ...about };
  let place, silence;
  // Python cannot interrupt one long call into C, so the page ends a runner that has gone silent.
  function hear(news) {
    clearTimeout(silence);
    place = news.file ? news : undefined;
    if (place) silence = setTimeout(stopRunner, 1000 * settings.limits.silentSeconds);
  }
  byId("code-news").scrollIntoView({ block: "nearest" });
  try {
    await prepareRunner((status) => attempt === mine && sayStatus(status));
    say(words(action));
    const found = await callRunner(action, given, hear);
    if (attempt !== mine) return;
    [attempt, finding] = [null, { ...found, ...mine }];
    drawFinding();
    go({ step: found.step, beside: "" }, { replace: true });
  } catch (error) {
    if (attempt !== mine) return;
    attempt = null;
    sayFailure(error, place);
  } finally {
    clearTimeout(silence);
  }
}

const ACTIONS = {
  ...DESK_ACTIONS,
  run: () => start("run"),
  test: () => start("test"),
  runAgain: () => (runsNext = true),
  stop() {
    cancelAttempt();
    byId("code-test").focus();
  },
};

async function frame(query) {
  const view = { step: Number(query.get("step")) || 0, beside: query.get("beside") === "on" };
  const headers = {
    "Content-Type": "text/html",
    "Content-Language": document.documentElement.lang,
  };
  try {
    return new Response(finding ? await callRunner("frame", view) : "", { headers });
  } catch (error) {
    if (finding) sayFailure({ ...error, cause: "crashed" });
    finding = null;
    return new Response("", { headers });
  }
}

// The player asks for frames as on any page. With no stream to be had, it plays frame by frame.
function answerForRunner(asked) {
  if (pathOf(asked).endsWith("/code/frame")) return frame(queryOf(asked));
  if (pathOf(asked).endsWith("/code/stream")) return new Response("", { status: 503 });
}

function follow() {
  const { file, line } = document.querySelector("#frame .finding")?.dataset ?? {};
  if (finding?.code === codeShown()) markLine(file, Number(line));
  const now = document.querySelector("#orders [aria-current]");
  if (now)
    byId("orders").scrollLeft = now.offsetLeft + now.offsetWidth - byId("orders").clientWidth;
  // The focus has a screen reader read the verdict, and gives the arrow keys to the player.
  if (document.activeElement.closest(".code-actions button")) byId("status")?.focus();
  if (finding && !finding.isShown && matchMedia("(max-width: 60rem)").matches)
    byId("status")?.scrollIntoView();
  if (finding) finding.isShown = true;
}

// The page's options may have changed. A finding about other options must not stay on screen.
function refresh() {
  if (!byId("own-code")) return abandon();
  const isFirst = !settings;
  settings = JSON.parse(byId("own-code").dataset.settings);
  if (isFirst) open();
  else layOutDesk(settings, { sameCode: runsNext });
  if (attempt) cancelAttempt();
  if (finding?.options === optionsShown()) {
    drawFinding();
    queueMicrotask(show);
  } else if (finding) dropFinding();
  if (runsNext) queueMicrotask(ACTIONS.run);
  runsNext = false;
}

function dropPython(event) {
  const files = [...event.dataTransfer.files];
  if (!byId("own-code") || !files.some(({ name }) => /\.py$/i.test(name))) return;
  event.preventDefault();
  event.stopPropagation();
  openFiles(files);
}

function open() {
  answerInPage(answerForRunner);
  openDesk(settings, ACTIONS.test);
  remember({ step: "" }, { replace: true });
  addEventListener("drop", dropPython, { capture: true });
  document.addEventListener("htmx:after:swap", follow);
  document.addEventListener("click", ({ target }) => {
    ACTIONS[target.closest("[data-code]")?.dataset.code]?.();
  });
  document.addEventListener("change", ({ target }) => {
    if (target.id === "code-copes") go({ copes: target.value }, { wholePage: true });
  });
  document.addEventListener("code:changed", () => {
    if (finding && finding.address !== address()) {
      dropFinding();
      say(words("notRun"));
    }
    markIfOutdated();
    prepareRunner().catch(() => {}); // A button will soon be pressed. That press reports a failure.
  });
}

document.addEventListener("page:changed", refresh);
refresh();
