// Starts helpers, gives them errands, and ends them. A helper is this same script in another worker.
import { keptFiles } from "./kept.js";

// WebAssembly never gives memory back, so a helper that is large or long unused is ended.
const MOST_IDLE_BYTES = 150e6;
const MOST_IDLE_MS = 60_000;
let idle = null;
let idleTimer;

function startHelper(setUp) {
  const worker = new Worker(location.href, { type: "module" });
  const helper = { worker, hear: null, hasFiles: new Set() };
  helper.ready = new Promise((resolve) => (helper.hear = resolve));
  worker.onmessage = ({ data }) => helper.hear(data);
  worker.onerror = (event) => {
    event.preventDefault(); // Or the page would take it for a failure of this worker.
    helper.hear({ kind: "failed" });
  };
  worker.postMessage({ kind: "help", ...setUp });
  return helper;
}

function takeIdle() {
  const helper = idle;
  idle = null;
  clearTimeout(idleTimer);
  return helper;
}

function release(helper, fit) {
  if (!fit || idle) return helper.worker.terminate();
  idle = helper;
  idleTimer = setTimeout(() => takeIdle().worker.terminate(), MOST_IDLE_MS);
}

// Gives an object with the errand's `answer` and `progress`, and a way to `cancel` it. `onFiles` gets
// the files that the errand has saved.
export function runInHelper(pickled, setUp, onFiles) {
  const helper = takeIdle() ?? startHelper(setUp);
  let state = "waiting";

  async function run() {
    const { kind } = await helper.ready;
    if (state !== "waiting") return new Promise(() => {});
    state = "working";
    if (kind !== "ready") throw Object.assign(new Error(), { name: "DownloadError" });
    const files = [...keptFiles].filter(([path]) => !helper.hasFiles.has(path));
    for (const [path] of files) helper.hasFiles.add(path);
    const reply = await new Promise((resolve) => {
      helper.hear = (data) =>
        data.kind === "progress" ? (errand.progress = data.done) : resolve(data);
      helper.worker.postMessage({ kind: "errand", pickled, files }, [pickled.buffer]);
    });
    if (reply.kind !== "done") throw new Error(reply.detail);
    state = "over";
    release(helper, reply.memory <= MOST_IDLE_BYTES);
    await onFiles(reply.files);
    return reply.answer;
  }

  function cancel() {
    // A helper that is still starting is kept, or quick changes of mind would restart it forever.
    if (state !== "over") release(helper, state === "waiting");
    state = "over";
  }

  const errand = { progress: 0, cancel, answer: run() };
  return errand;
}
