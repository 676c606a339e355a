// Following an event: its messages made whole, and the wait for its next deal.

/** @import { Event, Standing } from "./event.js" */

import { ROOT } from "../site/addresses.js";
import { setText } from "../play/elements.js";
import { wholeSeconds } from "../play/times.js";
import { scoreRow } from "../races/show-parts.js";
import { follow } from "../site/feed.js";
import { gettext, ngettext } from "../site/i18n.js";
import { nameOf } from "../races/wording.js";

const DAY_MS = 86_400_000;
/** A crowd's pages reload over this long for each of its players, so that they don't all queue. */
const SPREAD_MS = 8;

/** @param {Event} event */
export const hasEnded = (event) => ["finished", "missed", "empty"].includes(event.phase);

/**
 * @param {Event} first
 * @param {(event: Event) => void} heard
 */
export function followEvent(first, heard) {
  let [event, heardAt] = [first, Date.now()];
  const connection = document.getElementById("connection");

  function tick() {
    const waiting = document.getElementById("waiting");
    if (waiting) setText(waiting, describeWait(event, Date.now() - heardAt));
  }

  follow(
    `${ROOT}ws/events/${first.id}/`,
    (message) => {
      [event, heardAt] = [{ ...event, ...message }, Date.now()]; // `standings` comes only if changed
      if (connection) setText(connection, "");
      heard(event);
    },
    (final) => {
      if (final) location.reload();
      else if (connection) setText(connection, gettext("Reconnecting…"));
    },
  );
  heard(first);
  tick();
  setInterval(tick, 200);
}

let isReloading = false;

/**
 * @param {number} crowd How many pages are doing the same.
 * @param {number} afterMs
 */
export function reloadWith(crowd, afterMs = 0) {
  if (!isReloading)
    setTimeout(() => location.reload(), afterMs + Math.random() * SPREAD_MS * crowd);
  isReloading = true;
}

/**
 * @param {Standing[]} standings
 * @param {number | null} own
 */
export function standingRows(standings, own = null) {
  return standings.map((each) => {
    // Translators: Short for "points".
    const score = ngettext("%(count)s pt", "%(count)s pts", each.points);
    return scoreRow(each.rank, nameOf(each), score, each.player === own);
  });
}

/**
 * @param {Event} event
 * @param {number} passedMs Since it was heard.
 */
function describeWait({ next_deal_in_ms, deal, present }, passedMs) {
  if (next_deal_in_ms === null) return "";
  const leftMs = next_deal_in_ms - passedMs;
  const here = ngettext("%(count)s player here", "%(count)s players here", present).replaceAll(
    " ",
    "\u00a0",
  );
  if (leftMs <= 0)
    return present ? `${gettext("Drawing the deck…")} ${here}` : gettext("Waiting for a player");
  return `${countdown(leftMs, deal > 0)} · ${here}`;
}

/**
 * @param {number} leftMs
 * @param {boolean} hasBegun
 */
function countdown(leftMs, hasBegun) {
  const [days, time] = [Math.floor(leftMs / DAY_MS), wholeSeconds(leftMs + 999)];
  // Translators: The time is like "0:12".
  if (hasBegun) return gettext("Next deal in %(time)s", { time });
  if (days > 1) return ngettext("Starts in %(count)s day", "Starts in %(count)s days", days);
  // Translators: Of an event. The time is like "1:02:07".
  return gettext("Starts in %(time)s", { time });
}
