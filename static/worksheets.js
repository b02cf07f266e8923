// The buttons above a worksheet.
import { run } from "./player.js";

document.addEventListener("click", ({ target }) => target.closest("[data-print-paper]") && print());
document.addEventListener("change", ({ target }) => target.id === "paper-rows" && run([["rows", target.value]]));

// Back must bring the seed and options of the sheets just printed, or the key would not fit them.
document.addEventListener("submit", ({ target }) => {
  if (target.id !== "generator") return;
  const typed = [...new FormData(target)].filter(([name, value]) => name !== "file" && value);
  history.replaceState(null, "", `${target.getAttribute("action")}?${new URLSearchParams(typed)}`);
});
