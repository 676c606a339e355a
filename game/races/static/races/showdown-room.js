// A showdown's table in a room, which moves on to the results when it is over.

/** @import { Room } from "./race.js" */

import { ROOT } from "../site/addresses.js";
import { byId } from "../play/elements.js";
import { follow } from "../site/feed.js";
import { followShow } from "./showdown.js";

/** Long enough to see the last round's end. */
const CURTAIN_MS = 2500;

/** @type {Room} */
const first = JSON.parse(byId("room-state").textContent ?? "");
let leaving = false;

update(first);
follow(`${ROOT}ws/races/${first.id}/`, update, (final) => final && location.reload());

/** @param {Room} room */
function update(room) {
  if (room.number !== first.number) return location.reload();
  followShow(room);
  if (room.phase !== "finished" || leaving) return;
  leaving = true;
  setTimeout(() => location.reload(), CURTAIN_MS);
}
