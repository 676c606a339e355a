// A ghost: someone's recorded pace through today's deal, shown beside the table.

import { clockMs } from "../play/clock.js";
import { formatTime } from "../play/times.js";
import { showTiles } from "../races/rivals.js";
import { chosenGhost } from "./ghost-choice.js";

const strip = document.getElementById("ghost");
const chosen = chosenGhost();
if (strip && chosen) haunt(strip);

/** @param {HTMLElement} list */
async function haunt(list) {
  const ghost = await fetch(`${list.dataset.url}${encodeURIComponent(chosen)}`)
    .then((response) => response.json())
    .catch(() => ({ detail: "It couldn’t be fetched." }));
  if (!ghost.pace) return showTiles(list, [{ name: "No ghost", note: ghost.detail }]);

  const tick = () => {
    const [now, own] = [
      clockMs(),
      Number(document.getElementById("cards-left")?.textContent) || 52,
    ];
    const isDone = now >= ghost.time_ms;
    const cards = isDone ? ghost.cards_left : ghost.pace[Math.floor(now / ghost.step_ms)];
    const lead = Math.abs(cards - own);
    showTiles(list, [
      {
        name: "You",
        cards_left: own,
        note: lead ? `${lead} ${own < cards ? "ahead" : "behind"}` : "Tied",
      },
      {
        name: ghost.name,
        cards_left: cards,
        note: isDone ? `Done in ${formatTime(ghost.time_ms)}` : "Ghost",
      },
    ]);
  };
  tick();
  setInterval(tick, 200);
}
