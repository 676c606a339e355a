// A ghost: someone's recorded pace through today's deal. Home chooses one, and the table shows it.

const KEY = "acesup-ghost";

const chooser = document.getElementById("ghost-choice");
const strip = document.getElementById("ghost");

let chosen = "";
try {
  chosen = localStorage.getItem(KEY) ?? "";
} catch {
  // Storage is blocked, so there is no ghost.
}

if (chooser instanceof HTMLSelectElement) {
  chooser.value = chosen;
  // A league mate may have left.
  chooser.selectedIndex = Math.max(0, chooser.selectedIndex);
  choose(chooser.value);
  chooser.addEventListener("change", () => choose(chooser.value));
} else if (strip && chosen) haunt(strip);

/** @param {string} who */
function choose(who) {
  try {
    localStorage.setItem(KEY, who);
  } catch {
    // As above.
  }
}

/** @param {HTMLElement} list */
async function haunt(list) {
  const [{ clockMs }, { showTiles }, { formatTime }, ghost] = await Promise.all([
    import("../play/clock.js"),
    import("../races/rivals.js"),
    import("../play/times.js"),
    fetch(`${list.dataset.url}${encodeURIComponent(chosen)}`)
      .then((response) => response.json())
      .catch(() => ({ detail: "It couldn’t be fetched." })),
  ]);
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

export {};
