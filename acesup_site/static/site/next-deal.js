// Counts down to the next deal, and offers it once it has come.

import { gettext } from "./i18n.js";

/** @param {number} count */
const two = (count) => String(Math.floor(count) % 60).padStart(2, "0");

const newDeal = document.getElementById("new-deal");
if (newDeal) countDown(newDeal);

/** @param {HTMLElement} offer */
function countDown(offer) {
  const countdown = document.getElementById("countdown");
  // The server says how long there is to go, so a wrong clock here does no harm.
  const due = Date.now() + Number(offer.dataset.inMs);

  function tick() {
    const seconds = Math.max(0, Math.ceil((due - Date.now()) / 1000));
    const left = `${Math.floor(seconds / 3600)}:${two(seconds / 60)}:${two(seconds)}`;
    if (countdown) countdown.textContent = left;
    if (seconds) return;
    clearInterval(ticking);
    const link = document.createElement("a");
    [link.href, link.text] = [offer.dataset.url ?? "", gettext("A new deal is ready. Play it")];
    offer.replaceChildren(link);
    // Home is about today's deal, and nothing on it can be lost. But a laptop wakes before its network.
    if (!document.getElementById("today")) return;
    fetch(location.href, { method: "HEAD" }).then(
      (response) => response.ok && location.reload(),
      () => {},
    );
  }

  const ticking = setInterval(tick, 1000);
  tick();
}
