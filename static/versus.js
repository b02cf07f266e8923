// Try it, for games: keeps the search's moves in the address, and steers the focus on the board.
import { remember } from "./address.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SQUARES_ACROSS = 3;
let wasOnAMove = false;

// The server adds the search's reply to the moves that were asked for. Once it is in the address,
// it stands even if the search's options change.
function keepReplies() {
  const played = document.querySelector(".versus")?.dataset.played;
  if (played) remember({ played }, { replace: true });
}
keepReplies();

document.addEventListener("focusin", ({ target }) => {
  wasOnAMove = target.matches("#places button");
});

document.addEventListener("page:changed", () => {
  keepReplies();
  // A list of moves may no longer have the button that was pressed.
  if (!wasOnAMove || document.activeElement !== document.body) return;
  const first = document.querySelector("#places button");
  (first ?? document.querySelector(".versus #status"))?.focus({ preventScroll: true });
});

// The second click of a double click would make a second move.
function ignoreDoubleClick(event) {
  if (event.detail > 1 && event.target.closest("#places")) event.stopPropagation();
}
addEventListener("click", ignoreDoubleClick, { capture: true });

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!target.matches("#places button") || event.ctrlKey || event.metaKey || event.altKey) return;
  const places = [...target.parentElement.children];
  if (key in ARROWS) {
    const across = target.closest(".squares") ? SQUARES_ACROSS : places.length;
    const [right, down] = ARROWS[key];
    const at = places.indexOf(target);
    const column = (at % across) + right;
    if (column >= 0 && column < across) places[at + right + down * across]?.focus();
    event.preventDefault();
  } else if (/^[1-9]$/.test(key) && !event.repeat && !target.closest(".listed")) {
    places[key - 1]?.focus();
    places[key - 1]?.click();
  }
});
