// Opens a file that is chosen, dropped or pasted. The browser keeps the file, and sends it again
// whenever a choice about how to read it changes.
import { carriedTo } from "./embed.js";
import { navigate, reasonGiven } from "./transport.js";

const TYPING_PAUSE_MS = 400;
const NAMED_AS_ESTIMATES = /^h[\W_]|[\W_]h\.|heur|estimat|推定/i;
const COLUMNS = ["from_column", "to_column"];
// For each field, the fields that are cleared when it changes.
const RESETS = {
  problem: [
    "header",
    ...COLUMNS,
    "cost_attribute",
    "directed",
    "wall",
    "moves",
    "number",
    "start",
    "goal",
  ],
  sheet: ["header", ...COLUMNS, "cost_attribute", "wall", "number"],
  header: ["cost_attribute"],
};

const dialog = document.getElementById("opener");
const form = document.getElementById("upload");
const input = document.getElementById("file");
const estimates = document.getElementById("estimates-file");
const pasted = document.getElementById("pasted");
const reading = document.getElementById("reading");
// What the next request sends in place of the form's values, until its answer has been drawn.
let overrides = {};
let typing;

function fail(text) {
  reading.querySelector(".error")?.remove();
  reading.prepend(
    Object.assign(document.createElement("p"), { className: "error", textContent: text }),
  );
}

function reread() {
  document.getElementById("no-estimates").hidden = !estimates.files.length;
  if ([...input.files, ...estimates.files].some((file) => file.size > input.dataset.most))
    fail(input.dataset.tooLarge);
  else if (input.files.length) htmx.trigger(form, "reread");
}

// Sets or clears the file of an <input type=file>.
function setFile(field, file) {
  const holder = new DataTransfer();
  if (file) holder.items.add(file);
  field.files = holder.files;
}

function readAfresh(file, second) {
  clearTimeout(typing);
  setFile(input, file);
  setFile(estimates, second);
  overrides = {};
  reading.replaceChildren();
  if (!dialog.open) dialog.showModal();
  reread();
}

function openFiles(files) {
  pasted.value = "";
  document.getElementById("pasting").open = false;
  // Of two files, the graph is the larger one, unless its name says that it holds estimates.
  const rank = (file) => (NAMED_AS_ESTIMATES.test(file.name) ? -1 : file.size);
  const [first, second, third] = [...files].sort((a, b) => rank(b) - rank(a));
  if (third) {
    readAfresh();
    fail(input.dataset.tooMany);
  } else {
    readAfresh(first, second);
  }
}

const asFile = (text) => (text.trim() ? new File([text], "pasted.txt") : undefined);

function openText(text) {
  pasted.value = text;
  document.getElementById("pasting").open = true;
  readAfresh(asFile(text));
}

// Gives a column the role chosen in its menu. If another column has that role, the two swap roles.
function giveRole(menu) {
  const menus = [...reading.querySelectorAll("[data-column]")];
  const columns = Object.fromEntries(menus.map(({ dataset }) => [dataset.role, dataset.column]));
  const { role, column } = menu.dataset;
  columns[role] = menu.value ? columns[menu.value] : undefined;
  columns[menu.value] = column;
  Object.assign(overrides, { from_column: columns.from ?? "", to_column: columns.to ?? "" });
  if ([role, menu.value].includes("cost")) overrides.cost_attribute = columns.cost ?? "none";
}

form?.addEventListener("change", ({ target }) => {
  if (target === pasted) return;
  if (target === input) return openFiles(input.files);
  if (target.dataset.column) giveRole(target);
  else delete overrides[target.name];
  for (const name of RESETS[target.name] ?? []) overrides[name] = "";
  reread();
});
pasted?.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(() => readAfresh(asFile(pasted.value), estimates.files[0]), TYPING_PAUSE_MS);
});
form?.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  const { body } = ctx.request;
  for (const field of reading.querySelectorAll("[data-offered]")) {
    if (field.value === field.dataset.offered) body.delete(field.name);
  }
  for (const [name, value] of Object.entries(overrides)) body.set(name, value);
});
// The server answers a file that was opened with the address of its page.
form?.addEventListener("htmx:after:request", (event) => {
  const { redirect } = event.detail.ctx.hx;
  if (!redirect) return;
  event.preventDefault();
  navigate(carriedTo(redirect));
});
// A morph keeps the visitor's input, so reset each control to the value that the server used.
form?.addEventListener("htmx:after:swap", () => {
  overrides = {};
  for (const option of reading.querySelectorAll("option")) option.selected = option.defaultSelected;
  for (const box of reading.querySelectorAll("input:not(:focus)")) box.value = box.defaultValue;
});
form?.addEventListener("htmx:response:error", ({ detail: { ctx } }) => {
  fail(reasonGiven(ctx.response, ctx.text) ?? input.dataset.failed);
});
form?.addEventListener("htmx:error", ({ detail }) => {
  if (detail.error?.name !== "AbortError") fail(input.dataset.failed);
});

document.addEventListener("click", ({ target }) => {
  if (target.dataset?.opens) openText(document.getElementById(target.dataset.opens).value);
  if (target.id !== "no-estimates") return;
  setFile(estimates);
  estimates.focus();
  reread();
});

const carriesFiles = (event) => dialog && event.dataTransfer.types.includes("Files");
addEventListener("dragover", (event) => {
  if (carriesFiles(event)) event.preventDefault();
});
addEventListener("drop", (event) => {
  if (!carriesFiles(event) || event.target.matches?.("#estimates-file, #class-file")) return;
  event.preventDefault();
  openFiles(event.dataTransfer.files);
});

// Prefer text to files, because a spreadsheet also copies its cells as an image.
addEventListener("paste", (event) => {
  if (
    !dialog ||
    event.target.closest?.(
      "textarea, #code-editor, input:not([type=file], [type=range]), dialog[open]:not(#opener)",
    )
  )
    return;
  const text = event.clipboardData.getData("text/plain");
  const { files } = event.clipboardData;
  if (text.includes("\n") || (text.trim() && !files.length)) openText(text);
  else if (files.length) openFiles(files);
});
