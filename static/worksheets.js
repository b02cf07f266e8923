// The buttons above a worksheet.
import { currentAddress, pathOf, setAddress } from "./address.js";
import { storage } from "./edits.js";
import { run } from "./player.js";
import { tell } from "./remote.js";
import { ask } from "./transport.js";

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print-paper]")) print();
});
document.addEventListener("change", ({ target }) => {
  if (target.id === "paper-rows") run([["rows", target.value]]);
});

const OPTIONS = "searchscope-worksheets";

// Saves the form in the address. Back must restore the seed and options of the sheets just printed,
// or the answer key would not match them.
function noteOptions(form) {
  const typed = new URLSearchParams(
    [...new FormData(form)].filter(([name, value]) => name !== "file" && value),
  );
  setAddress(`${form.getAttribute("action")}?${typed}`, { replace: true });
  // The students' page does not contain the seed, but translate() needs it there.
  storage[OPTIONS] = typed.toString();
}

document.addEventListener("submit", (event) => {
  const { target, submitter } = event;
  if (target.id !== "generator") return;
  noteOptions(target);
  if (submitter?.id !== "mark") return;
  event.preventDefault();
  mark(target).catch((error) => tell(error.message));
});

// Replaces the page's content without navigating, which would lose the chosen file or the seed.
function replacePage(html) {
  const fetched = new DOMParser().parseFromString(html, "text/html");
  fetched.getElementById("class-file")?.replaceWith(document.getElementById("class-file"));
  document.getElementById("page").replaceWith(fetched.getElementById("page"));
  document.title = fetched.title;
  document.documentElement.lang = fetched.documentElement.lang;
  tell(null);
}

// The server answers with its progress, as JSON, until it has the page of marks.
async function mark(form, query = "") {
  const [button, progress] = ["mark", "marking"].map((id) => document.getElementById(id));
  const body = new FormData(form);
  const send = () =>
    ask(
      button.getAttribute("formaction") + query,
      { method: "POST", body },
      document.getElementById("class-file").dataset.failed,
    );
  button.disabled = true;
  try {
    let answer = await send();
    while (answer.startsWith("{")) {
      progress.hidden = false;
      progress.value = JSON.parse(answer).percent;
      answer = await send();
    }
    replacePage(answer);
  } finally {
    button.disabled = false;
    progress.hidden = true;
  }
  (
    document.querySelector("#main [aria-invalid], .marks a") ?? document.getElementById("main")
  ).focus();
}

async function translate(lang) {
  const form = document.getElementById("generator");
  if (form) noteOptions(form);
  const path = pathOf(currentAddress());
  const body = new URLSearchParams(storage[OPTIONS]);
  if (document.querySelector(".marks")) await mark(form, `?lang=${lang}`);
  else if (form) replacePage(await ask(`${path}?${body}&lang=${lang}`));
  else replacePage(await ask(`${path}?lang=${lang}`, { method: "POST", body }));
}

document.addEventListener("language:changing", (event) => {
  if (!document.querySelector("#generator, [data-posted]")) return;
  event.preventDefault();
  translate(event.detail).catch((error) => tell(error.message));
});
