// A student's Python files. They are kept in localStorage, one key a file, so that two tabs which
// edit different files do not overwrite each other.
import { site } from "./transport.js";

const PREFIX = `searchscope code ${site?.root ?? ""} `;
const FILE = `${PREFIX}file `;
const files = new Map(); // Each has its `text`, and whether it was `edited` in the page.

// Reading localStorage can throw in another site's frame, and writing can when it is full.
function stored(use) {
  try {
    return { value: use(localStorage) };
  } catch {
    return null;
  }
}

function read(key) {
  const name = key.slice(FILE.length);
  const file = stored((storage) => JSON.parse(storage.getItem(key)))?.value;
  if (file) files.set(name, file);
  else files.delete(name);
  return name;
}

// `onChange` gets the name of a file that another tab has changed.
export function loadFiles(onChange) {
  const isFile = (key) => key?.startsWith(FILE);
  stored((storage) => Object.keys(storage).filter(isFile).forEach(read));
  addEventListener("storage", ({ key }) => isFile(key) && onChange(read(key)));
}

export const fileNames = () => [...files.keys()];
export const textOf = (name) => files.get(name)?.text;

// False if the file will last only as long as the page.
export function keepFile(name, text, { edited }) {
  files.set(name, { text, edited });
  return Boolean(
    stored((storage) => storage.setItem(FILE + name, JSON.stringify(files.get(name)))),
  );
}

export function removeFile(name) {
  files.delete(name);
  stored((storage) => storage.removeItem(FILE + name));
}

// If a file that is about to be replaced holds work typed in the page, gives a new name for that.
export function nameToSetAside(name, replacement) {
  if (!files.get(name)?.edited || textOf(name) === replacement) return null;
  for (let number = 1; ; number++) {
    const other = name.replace(/\.py$/i, `_typed${number}.py`);
    if (!files.has(other)) return other;
  }
}

// The file on screen and the function to run, as they last were.
export const lastChoice = () =>
  stored((storage) => JSON.parse(storage.getItem(`${PREFIX}choice`)))?.value ?? {};

export function keepChoice(choice) {
  stored((storage) => storage.setItem(`${PREFIX}choice`, JSON.stringify(choice)));
}
