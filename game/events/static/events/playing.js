// A showdown's table in an event. Between deals it shows the standings, and then loads the next.

/** @import { Event, Standing } from "./event.js" */

import { byId, setText } from "../play/elements.js";
import { ordinal } from "../play/honours.js";
import { fillList } from "../races/show-parts.js";
import { followShow } from "../races/showdown.js";
import { deadline } from "../site/deadline.js";
import { followEvent, hasEnded, reloadWith, standingRows } from "./following.js";
import { ngettext } from "../site/i18n.js";

/** Long enough to see the last round's end. */
const CURTAIN_MS = 2000;
const ROWS = 5;
const panel = byId("break");
const player = Number(panel.dataset.player);

/** @type {Event} */
const first = JSON.parse(byId("room-state").textContent ?? "");
let isBreak = false;

followEvent(first, (event) => {
  if (event.deal !== first.deal) return reloadWith(event.present);
  followShow(event);
  if (hasEnded(event)) return reloadWith(first.present, CURTAIN_MS);
  if (event.phase !== "break" || event.deal === event.deals) return;
  fillList("break-standings", standingRows(event.standings.slice(0, ROWS), player));
  if (isBreak) return;
  isBreak = true;
  setTimeout(() => beginBreak(event), CURTAIN_MS);
});

/** @param {Event} event */
async function beginBreak({ standings, present }) {
  panel.hidden = false;
  panel.focus();
  const own = standings.find((each) => each.player === player) ?? (await fetchOwn(present));
  if (!own) return;
  const standing = ngettext(
    // Translators: The place is an ordinal, like "3rd".
    "You are %(place)s, with %(count)s point",
    "You are %(place)s, with %(count)s points",
    own.points,
    { place: ordinal(own.rank) },
  );
  setText(byId("break-place"), standing);
}

/**
 * @param {number} crowd
 * @returns {Promise<Standing | null>}
 */
async function fetchOwn(crowd) {
  await new Promise((go) => setTimeout(go, Math.random() * 4 * crowd));
  // No page has the number 0, so the reply holds only the player's own row.
  const reply = await fetch(`${panel.dataset.standings}?page=0`, { signal: deadline() }).catch(
    () => null,
  );
  return reply?.ok ? (await reply.json()).me : null;
}
