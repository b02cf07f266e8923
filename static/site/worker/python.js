// Starts Pyodide, with Searchscope and its libraries in its file system.
import { addressOf, contents } from "./downloads.js";

const NEWLINE = 10;
let graphviz;

const importPart = async (name) => import(await addressOf(name, "text/javascript"));

// Writes the files of an archive from searchscope/packing/archive.py.
function unpack({ FS }, archive) {
  let at = archive.indexOf(NEWLINE) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(archive.subarray(0, at)))) {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, archive.subarray(at, (at += size)), { canOwn: true });
  }
}

// `outside` has the functions that this worker adds to the Python module of that name.
export async function startPython(settings, outside) {
  const archives = Promise.all(["libraries", "app", "course"].map(contents));
  archives.catch(() => {}); // A failure is reported below.
  const [{ loadPyodide }, glue, wasm, stdLibURL] = await Promise.all([
    importPart("pyodide"),
    importPart("python-glue"),
    addressOf("python", "application/wasm"),
    addressOf("stdlib", "application/zip"),
  ]);
  const python = await loadPyodide({
    indexURL: `${wasm}#/`, // Pyodide adds its binary's name, which then falls in the fragment.
    stdLibURL,
    createPyodideModule: glue.default,
    lockFileContents: settings.lock,
    env: {
      PYTHONPATH: "/app:/libraries",
      SEARCHSCOPE_DATA_DIR: "/kept/data",
      SEARCHSCOPE_CACHE: "/kept/cache",
    },
  });
  for (const address of [wasm, stdLibURL]) URL.revokeObjectURL(address);
  for (const archive of await archives) unpack(python, archive);
  python.pyimport("importlib").invalidate_caches();
  python.registerJsModule("outside", {
    async loadPart(name) {
      if (name === "graphviz") graphviz = await (await importPart(name)).instance();
      else unpack(python, await contents(name));
    },
    renderDot: (dot, options) => JSON.stringify(graphviz.render(dot, JSON.parse(options))),
    ...outside,
  });
  await python.pyimport("searchscope.browser.set_up").set_up(JSON.stringify(settings));
  return python;
}
