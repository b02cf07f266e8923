// A file is saved without leaving the Export page, so an old error has to be taken down here.
// If the mistake is still there at the next try, the page comes back and says so again.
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
