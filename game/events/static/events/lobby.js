// An event while the visitor isn't playing: before it, between deals, or as a watcher.

/** @import { Event } from "./event.js" */

import { byId } from "../play/elements.js";
import { liveParts } from "../site/feed.js";
import { showLocalTimes } from "../site/local-times.js";
import { followEvent, hasEnded, reloadWith } from "./following.js";
import { showStage } from "./stage.js";

/** @type {Event} */
const first = JSON.parse(byId("event-state").textContent ?? "");
const parts = liveParts(location.href, showLocalTimes);
let shown = outline(first);

followEvent(first, (event) => {
  // A new deal may have a place for the visitor, and then the page is the table.
  if (event.deal !== first.deal || hasEnded(event)) return reloadWith(event.present);
  showStage(event);
  if (outline(event) !== shown) parts.refresh(2000);
  shown = outline(event);
});

/** Everything that the server's part of the page depends on. @param {Event} event */
function outline({ title, phase, starts_at, level, rules, round_seconds, deals, standings }) {
  return JSON.stringify([title, phase, starts_at, level, rules, round_seconds, deals, standings]);
}
