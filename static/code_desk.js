// The left half of My code: which file is in the editor, and which function is to be run.
import { remember } from "./address.js";
import { createEditor } from "./code_editor.js";
import {
  fileNames,
  keepChoice,
  keepFile,
  lastChoice,
  loadFiles,
  nameToSetAside,
  removeFile,
  textOf,
} from "./code_files.js";
import { tell } from "./remote.js";
import { saveAs } from "./transport.js";

// A top-level function's name, and its first parameter.
const FUNCTION = /^def +([\p{L}\p{N}_]+) *\(\s*([\p{L}\p{N}_]+)/gmu;
const USUAL_NAMES = {
  bfs: /bfs|breadth/i,
  dfs: /(?<!d)dfs|depth_?first/i,
  ucs: /ucs|uniform|dijkstra/i,
  greedy: /greedy/i,
  astar: /a_?star/i,
  iddfs: /iddfs|ids|deepening/i,
};
let editor, settings;
let shown = null; // The name of the file in the editor.
let target = null; // The `file` and `name` of the function to run.

const byId = (id) => document.getElementById(id);
const isStarter = (name) => Object.hasOwn(settings.starters, name);
const text = (name) => textOf(name) ?? settings.starters[name];
const changed = () => document.dispatchEvent(new Event("code:changed"));

// The page's own wording, with each {name} in it replaced.
export const words = (key, values = {}) =>
  document
    .querySelector(`#code-words [data-key=${key}]`)
    .textContent.trim()
    .replace(/\{(\w+)\}/g, (_, name) => values[name]);

function functionsIn(file) {
  const found = [...(text(file) ?? "").matchAll(FUNCTION)];
  return found.map(([, name, first]) => ({ file, name, takesProblem: /^p(rob\w*)?$/.test(first) }));
}

function likeliest(functions) {
  const score = ({ name, takesProblem }) =>
    4 * takesProblem +
    2 * Boolean(USUAL_NAMES[settings.algorithm]?.test(name)) +
    (name === "search");
  return [...functions].sort((a, b) => score(b) - score(a))[0] ?? null;
}

function fillMenu(menu, entries, chosen) {
  const option = ([value, label]) => new Option(label, value, value === chosen, value === chosen);
  menu.replaceChildren(...entries.map(option));
}

function drawMenus() {
  const exists = target && functionsIn(target.file).some(({ name }) => name === target.name);
  if (!exists) target = likeliest(functionsIn(shown));
  const names = [...new Set([shown, ...fileNames(), starter()])].sort();
  fillMenu(
    byId("code-file"),
    names.map((name) => [name, name]),
    shown,
  );
  const entries = functionsIn(shown).map(({ file, name }) => [`${file}:${name}`, name]);
  if (target && target.file !== shown)
    entries.unshift([address(), `${target.file}: ${target.name}`]);
  fillMenu(byId("code-function"), entries, address());
  keepChoice({ shown, target, algorithm: settings.algorithm });
}

function display(name) {
  shown = name;
  editor?.show(byId("code-editor"), name, text(name));
  drawMenus();
}

// Shows a file that the student chose. One with no search in it is a helper of the last one.
function choose(name) {
  const best = likeliest(functionsIn(name));
  if (best?.takesProblem && target?.file !== name) target = best;
  if (`${settings.starter}.py` !== name) remember({ starter: "" }, { replace: true });
  display(name);
}

const starter = () =>
  isStarter(`${settings.algorithm}.py`) ? `${settings.algorithm}.py` : "astar.py";
export const address = () => target && `${target.file}:${target.name}`;
export const allFiles = () =>
  Object.fromEntries([target.file, ...fileNames()].map((name) => [name, text(name)]));

export function markLine(file, line) {
  if (file && file !== shown && text(file) !== undefined) display(file);
  editor?.mark(file === shown ? line : null);
}

function onEdit(typed) {
  if (!keepFile(shown, typed, { edited: true })) tell(words("notKept"));
  drawMenus();
  changed();
}

async function readPython(file) {
  if (!/\.py$/i.test(file.name) || file.size > settings.limits.bytes) throw new Error("notPython");
  const decoded = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  return decoded.replace(/\r\n?/g, "\n");
}

export async function openFiles(chosen) {
  const [opened, notices] = [[], []];
  for (const file of chosen) {
    try {
      const python = await readPython(file);
      const aside = nameToSetAside(file.name, python);
      let isKept = !aside || keepFile(aside, textOf(file.name), { edited: true });
      isKept &&= keepFile(file.name, python, { edited: false });
      if (aside) notices.push(words("setAside", { file: aside }));
      if (!isKept) notices.push(words("notKept"));
      opened.push(file.name);
    } catch (error) {
      notices.push(
        words(error.message === "notPython" ? "notPython" : "notUnicode", { file: file.name }),
      );
    }
  }
  tell([...new Set(notices)].join(" ") || null);
  if (!opened.length) return;
  choose(likeliest(opened.flatMap(functionsIn))?.file ?? opened[0]);
  changed();
}

export const DESK_ACTIONS = {
  open: () => byId("code-opener").click(),
  save: () => saveAs(new Blob([text(shown)], { type: "text/x-python" }), shown),
  askToRemove() {
    byId("code-removal").textContent = words("remove", { file: shown });
    byId("code-remover").showModal();
  },
  remove() {
    removeFile(shown);
    choose(isStarter(shown) ? shown : starter());
    changed();
  },
};

// Sets the desk up for the page as it now is. A change of algorithm brings that one's starter,
// unless the student is working in a file of their own, or the same code is to run again.
export function layOutDesk(given, { sameCode = false } = {}) {
  const before = settings ? { shown, target, algorithm: settings.algorithm } : lastChoice();
  const named = !settings && given.starter && `${given.starter}.py`;
  settings = given;
  const isSame = sameCode || before.algorithm === settings.algorithm;
  const isThere = text(before.shown) !== undefined;
  if (named || !isThere || (isStarter(before.shown) && !isSame)) return choose(named || starter());
  target = isSame ? before.target : likeliest(functionsIn(before.target?.file ?? before.shown));
  display(before.shown);
}

export async function openDesk(given, onSubmit) {
  loadFiles((name) => {
    display(text(shown) === undefined ? starter() : shown);
    if (name === shown) changed();
  });
  layOutDesk(given);
  document.addEventListener("change", ({ target: field }) => {
    if (field.id === "code-file") choose(field.value);
    if (field.id === "code-function") {
      const [, file, name] = field.value.match(/(.*):(.*)/);
      target = { file, name };
      drawMenus();
    }
    if (field.id === "code-opener") openFiles([...field.files]).then(() => (field.value = ""));
    else if (/^code-(file|function)$/.test(field.id)) changed();
  });
  try {
    editor = await createEditor({
      address: given.editor,
      label: words("editor"),
      onEdit,
      onSubmit,
    });
  } catch {
    return tell(words("noEditor"));
  }
  if (byId("code-editor")) display(shown);
}
