// The buttons above a worksheet.
import { run } from "./player.js";
import { tell } from "./remote.js";
import { ask } from "./replies.js";

document.addEventListener("click", ({ target }) => target.closest("[data-print-paper]") && print());
document.addEventListener("change", ({ target }) => target.id === "paper-rows" && run([["rows", target.value]]));

// Back must bring the seed and options of the sheets just printed, or the key would not fit them.
document.addEventListener("submit", (event) => {
  const { target, submitter } = event;
  if (target.id !== "generator") return;
  const typed = [...new FormData(target)].filter(([name, value]) => name !== "file" && value);
  history.replaceState(null, "", `${target.getAttribute("action")}?${new URLSearchParams(typed)}`);
  if (submitter?.formEnctype !== "multipart/form-data") return;
  event.preventDefault();
  mark(target, submitter.formAction).catch((error) => tell(error.message));
});

// A new page would forget the chosen file, so the answer is brought into this one.
async function mark(form, address) {
  const lost = document.getElementById("class-file").dataset.failed;
  const answer = await ask(address, { method: "POST", body: new FormData(form) }, lost);
  tell(null);
  const main = new DOMParser().parseFromString(answer, "text/html").getElementById("main");
  main.querySelector("#class-file").replaceWith(document.getElementById("class-file"));
  document.getElementById("main").replaceWith(main);
  (main.querySelector("[aria-invalid], .marks a") ?? main).focus();
}
