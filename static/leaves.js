// Changes the value of a game tree's leaf. The server rewrites the tree's text, which is then run.
import { currentQuery } from "./address.js";
import { run } from "./player.js";
import { ask } from "./transport.js";

const byId = (id) => document.getElementById(id);
let leaf = null;

export function editLeaf(name, element) {
  const box = byId("leaf-value");
  const [label] = box.labels;
  leaf = name;
  label.textContent = label.dataset.template.replace("%", () => name);
  box.value = element.dataset.value;
  byId("leaf-error").textContent = "";
  byId("leaf-editor").showModal();
  box.select();
}

async function changeLeaf(form) {
  const body = new URLSearchParams([...currentQuery()]);
  body.set("leaf", leaf);
  body.set("value", byId("leaf-value").value);
  const changes = JSON.parse(await ask(form.getAttribute("action"), { method: "POST", body }));
  byId("leaf-editor").close();
  // A visitor who was looking at the answer wants to see the new one.
  const { at, last } = byId("moment").dataset;
  run({ ...changes, step: at === last ? "end" : "" });
}

document.addEventListener("submit", (event) => {
  if (!event.target.closest("#leaf-editor")) return;
  event.preventDefault();
  changeLeaf(event.target).catch((error) => (byId("leaf-error").textContent = error.message));
});
document.addEventListener("click", ({ target }) => {
  if (target.id === "leaf-cancel") byId("leaf-editor").close();
});
