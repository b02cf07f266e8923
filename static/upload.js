// Opens a file, chosen or dropped. The file stays here, and is sent again when a choice changes.
import { reasonGiven } from "./replies.js";

const dialog = document.getElementById("opener");
const form = document.getElementById("upload");
const input = document.getElementById("file");
const reading = document.getElementById("reading");

function fail(text) {
  reading.querySelector(".error")?.remove();
  reading.prepend(Object.assign(document.createElement("p"), { className: "error", textContent: text }));
}

function readAfresh() {
  reading.replaceChildren();
  if (input.files[0]?.size > input.dataset.most) fail(input.dataset.tooLarge);
  else if (input.files.length) htmx.trigger(form, "reread");
}

form?.addEventListener("change", ({ target }) => {
  if (target === input) readAfresh();
  else if (target.matches("select")) htmx.trigger(form, "reread");
});
form?.addEventListener("htmx:response:error", ({ detail: { ctx } }) => {
  fail(reasonGiven(ctx.response, ctx.text) ?? input.dataset.failed);
});
form?.addEventListener("htmx:error", ({ detail }) => {
  if (detail.error?.name !== "AbortError") fail(input.dataset.failed);
});

const carriesFiles = (event) => dialog && event.dataTransfer.types.includes("Files");
addEventListener("dragover", (event) => carriesFiles(event) && event.preventDefault());
addEventListener("drop", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  const first = new DataTransfer();
  first.items.add(event.dataTransfer.files[0]);
  input.files = first.files;
  dialog.showModal();
  readAfresh();
});
