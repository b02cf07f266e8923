// The worker that runs Python. The page starts one to answer its requests, and that one starts
// helpers for slow work. A page that runs a visitor's code starts another, as the runner.
import { download, downloadWithProgress, locate } from "./downloads.js";
import { runInHelper } from "./helpers.js";
import { adopt, newFiles, saveFiles, savedFiles } from "./kept.js";
import { startPython } from "./python.js";
import { RUNNER_HANDLERS } from "./runner.js";

const REPORT_MS = 100;
const QUIET_MS = 2000;
const requests = new Map(); // The AbortController of each request under way, by id.
const drawings = new Map(); // The pictures that the page is drawing, by id.
let python, answer, keep;

// A search reports far more often than a page asks.
let reportDue = 0;
function reportProgress(done) {
  if (performance.now() < reportDue) return;
  reportDue = performance.now() + REPORT_MS;
  postMessage({ kind: "progress", done });
}

function drawPng(svg, zoom) {
  const id = Math.random();
  postMessage({ kind: "draw", id, svg, zoom });
  return new Promise((resolve, reject) => drawings.set(id, { resolve, reject }));
}

const HANDLERS = {
  ...RUNNER_HANDLERS,

  async serve({ root, address, settings }) {
    locate(root, settings);
    keep = async (files) => {
      if (!files.length) return;
      adopt(python, files);
      await saveFiles(root, files).catch(() => postMessage({ kind: "notKept" }));
    };
    let held, saved;
    [held, saved, python] = await Promise.all([
      downloadWithProgress(settings),
      savedFiles(root),
      startPython(settings, {
        drawPng,
        runInHelper: (pickled) => runInHelper(pickled, { root, settings, held }, keep),
      }),
    ]);
    adopt(python, saved);
    const { create_answerer } = python.pyimport("searchscope.browser.requests");
    answer = create_answerer(JSON.stringify(settings), address);
    postMessage({ kind: "ready" });
    // Any typed graph needs Graphviz, so get it soon, for a later visit with no network.
    setTimeout(() => download("graphviz").catch(() => {}), QUIET_MS);
  },

  async request({ id, request }) {
    const control = new AbortController();
    requests.set(id, control);
    const response = await answer(request, control.signal);
    requests.delete(id);
    await keep(newFiles(python));
    if (response) postMessage({ kind: "response", id, response }, [response[2].buffer]);
  },

  ping: () => postMessage({ kind: "alive" }),

  abort: ({ id }) => requests.get(id)?.abort(),

  drawn({ id, png }) {
    if (png) drawings.get(id).resolve(png);
    else drawings.get(id).reject(new Error("The page could not draw the picture."));
    drawings.delete(id);
  },

  async help({ root, settings, held }) {
    locate(root, settings, held);
    python = await startPython(settings, { reportProgress });
    postMessage({ kind: "ready" });
  },

  async errand({ pickled, files }) {
    adopt(python, files);
    const answer = await python.pyimport("searchscope.browser.helpers").do_errand(pickled);
    const saved = newFiles(python);
    adopt(python, saved);
    const memory = python._module.HEAPU8.length;
    postMessage({ kind: "done", answer, files: saved, memory }, [answer.buffer]);
  },
};

addEventListener("message", async ({ data }) => {
  try {
    await HANDLERS[data.kind](data);
  } catch (error) {
    // A Python error's message is its traceback, whose last line says what went wrong.
    const detail = String(error.message ?? error)
      .trim()
      .split("\n")
      .at(-1);
    console.warn(error);
    postMessage({
      kind: "failed",
      cause: error.name === "DownloadError" ? "download" : "crashed",
      detail,
    });
  }
});
