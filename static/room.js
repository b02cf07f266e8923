// In the lecture room: presenting, sharing, the language and the theme.
import { changedAddress, currentQuery, pathOf, queryOf, remember } from "./address.js";
import { go, pause } from "./player.js";
import { tell } from "./remote.js";
import { ask, site } from "./transport.js";

const root = document.documentElement;
const YEAR_SECONDS = 365 * 24 * 3600;
const present = (value) => go({ present: value }, { wholePage: true });

const ROOM = {
  present() {
    document.activeElement.blur();
    present("on");
  },
  skip: () => (document.getElementById("content") ?? document.getElementById("main")).focus(),
  leave: () => present(""),
  fullscreen: () =>
    document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen(),
  language({ lang }) {
    // A page that cannot be reloaded from its address cancels this event, and translates itself.
    const changing = new CustomEvent("language:changing", { detail: lang, cancelable: true });
    if (document.dispatchEvent(changing)) location.replace(changedAddress({ lang }));
  },
  theme() {
    const dark = root.dataset.theme
      ? root.dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = dark ? "light" : "dark";
    if (site) site.prefer("theme", root.dataset.theme);
    else
      document.cookie = `theme=${root.dataset.theme}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
    remember({ theme: "" }, { replace: true });
  },
  async share() {
    if (document.getElementById("moment")) pause();
    const dialog = document.getElementById("sharer");
    const body = new URLSearchParams({
      page: changedAddress({ present: "", embed: "", theme: "" }),
    });
    try {
      document.getElementById("shared").innerHTML = await ask(
        `${dialog.dataset.asks}?lang=${root.lang}`,
        { method: "POST", body },
      );
      tell(null);
      dialog.showModal();
    } catch (error) {
      tell(error.message);
    }
  },
};

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-room]");
  if (button) ROOM[button.dataset.room](button);
  if (target.matches("#shared :is(input, textarea)")) target.select();
});

// The address changes at every step, and the menus are not drawn again. So a link that carries the
// step or the view gets it just before it is followed.
function updateLink({ target }) {
  const link = target.closest("a[data-carries=step], a[data-carries=view]");
  if (!link) return;
  const address = link.getAttribute("href");
  const shown = currentQuery();
  const takesView = link.dataset.carries === "view" && document.getElementById("moment");
  const query = takesView ? shown : queryOf(address);
  query.delete("present");
  if (shown.has("step")) query.set("step", shown.get("step"));
  link.href = pathOf(address) + (query.size ? `?${query}` : "");
}
for (const name of ["click", "auxclick", "contextmenu"])
  document.addEventListener(name, updateLink);

document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape" && !target.closest("dialog[open]") && document.querySelector(".presenting"))
    ROOM.leave();
});

root.classList.toggle("framed", window !== top);
