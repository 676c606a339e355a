// A ghost: someone's recorded pace through today's deal, shown beside the table.

import { clockMs } from "../play/clock.js";
import { formatTime } from "../play/times.js";
import { showTiles } from "../races/rivals.js";
import { inLanguage } from "../site/addresses.js";
import { gettext, ngettext, pgettext } from "../site/i18n.js";
import { chosenGhost } from "./ghost-choice.js";

const strip = document.getElementById("ghost");
const chosen = chosenGhost();
if (strip && chosen) haunt(strip);

/** @param {HTMLElement} list */
async function haunt(list) {
  const ghost = await fetch(inLanguage(`${list.dataset.url}${encodeURIComponent(chosen)}`))
    .then((response) => response.json())
    .catch(() => ({ detail: gettext("It couldn’t be fetched.") }));
  if (!ghost.pace) return showTiles(list, [{ name: gettext("No ghost"), note: ghost.detail }]);

  const tick = () => {
    const [now, own] = [
      clockMs(),
      Number(document.getElementById("cards-left")?.textContent) || 52,
    ];
    const isDone = now >= ghost.time_ms;
    const cards = isDone ? ghost.cards_left : ghost.pace[Math.floor(now / ghost.step_ms)];
    showTiles(list, [
      {
        name: gettext("You"),
        cards_left: own,
        note: leadInWords(cards - own),
      },
      {
        name: ghost.name,
        cards_left: cards,
        note: isDone
          ? gettext("Done in %(time)s", { time: formatTime(ghost.time_ms) })
          : gettext("Ghost"),
      },
    ]);
  };
  tick();
  setInterval(tick, 200);
}

/** @param {number} lead How many cards fewer than the ghost the player has. */
function leadInWords(lead) {
  if (!lead) return pgettext("level with the ghost", "Tied");
  // Translators: By how many cards the player leads the ghost.
  if (lead > 0) return ngettext("%(count)s ahead", "%(count)s ahead", lead);
  // Translators: By how many cards the player trails the ghost.
  return ngettext("%(count)s behind", "%(count)s behind", -lead);
}
