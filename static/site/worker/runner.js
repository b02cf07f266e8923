// The worker as the runner, in which a visitor's own code runs. static/runner.js is the page's side.
import { downloadWithProgress, locate } from "./downloads.js";
import { adopt, savedFiles } from "./kept.js";
import { startPython } from "./python.js";

const MOST_BYTES = 700e6;
const PAGE_BYTES = 65536;
let runner;
let lastCall = Promise.resolve();

// Python then raises MemoryError, where the browser would otherwise end the whole tab.
function capMemory() {
  const { prototype } = WebAssembly.Memory;
  const { grow } = prototype;
  prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * PAGE_BYTES > MOST_BYTES) throw new RangeError();
    return grow.call(this, pages);
  };
}

const crash = (error) =>
  postMessage({ kind: "failed", cause: "crashed", detail: String(error?.message ?? error) });

export const RUNNER_HANDLERS = {
  // `held` has the parts that an earlier runner downloaded.
  async startRunner({ root, settings, held }) {
    capMemory();
    locate(root, settings, held);
    const [, saved, python] = await Promise.all([
      downloadWithProgress({ ...settings, at_start: [...settings.at_start, "graphviz"] }).then(
        (parts) => postMessage({ kind: "downloaded", parts }),
      ),
      settings.server_store ? [] : savedFiles(root),
      // The runner loads the problems itself, so that it can say why one fails.
      startPython(
        { ...settings, problems: [] },
        { tell: (json) => postMessage({ kind: "news", json }) },
      ),
    ]);
    // After a fatal error, the promise of the call under way never settles.
    python._api.on_fatal = crash;
    addEventListener("unhandledrejection", ({ reason }) => crash(reason));
    python.setStdin({ stdin: () => null });
    adopt(python, saved);
    runner = python.pyimport("searchscope.browser.runner");
    const detail = await runner.start(JSON.stringify(settings));
    postMessage(detail ? { kind: "failed", cause: "unavailable", detail } : { kind: "ready" });
  },

  // A call may wait for a part, and the next must not overtake it.
  callRunner({ name, json }) {
    lastCall = lastCall.then(async () => {
      postMessage({ kind: "answer", json: await runner.call(name, json) });
    });
    return lastCall;
  },
};
