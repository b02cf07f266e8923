// The buttons above a worksheet.
import { run } from "./player.js";

document.addEventListener("click", ({ target }) => target.closest("[data-print-paper]") && print());
document.addEventListener("change", ({ target }) => target.id === "paper-rows" && run([["rows", target.value]]));
