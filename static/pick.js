// Chooses the start or goal on a street map: press a Pick button, then click near a junction.
import { currentQuery } from "./address.js";
import { run } from "./player.js";
import { tell } from "./remote.js";
import { ask } from "./transport.js";
import { pointIn } from "./zoom.js";

document.addEventListener("click", (event) => {
  const armed = document.querySelector("[data-picks][aria-pressed=true]");
  const button = event.target.closest("[data-picks]");
  const map = event.target.closest("svg.streets");
  if (button || map) armed?.setAttribute("aria-pressed", false);
  if (button && button !== armed) button.setAttribute("aria-pressed", true);
  if (!armed || !map) return;
  const { x, y } = pointIn(map, event);
  const { picks } = armed.dataset;
  const resets = document.getElementById(`option-${picks}`).dataset.resets?.split(" ") ?? [];
  ask(`${armed.dataset.asks}?${currentQuery()}&x=${x}&y=${y}`).then(
    (answer) => run([...resets.map((name) => [name, ""]), [picks, JSON.parse(answer).node]]),
    (error) => tell(error.message),
  );
});
