// Clears an old error on the Export page. A download does not reload the page, so nothing else
// would. If the next try has a mistake too, the server sends the page again with the error.
import { remember } from "./address.js";

function clearError({ target }) {
  const page = target.closest("#export");
  if (!page?.querySelector("#export-error")) return;
  page.querySelector("#export-error").remove();
  for (const field of page.querySelectorAll("[aria-invalid]")) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-describedby");
  }
  remember({ format: "", first: "", last: "" }, { replace: true });
}

for (const name of ["input", "submit"]) document.addEventListener(name, clearError);
