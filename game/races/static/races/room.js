// A room while the visitor isn't racing: its lobby, a race that they watch, or its results.

/** @import { Room } from "./race.js" */

import { ROOT } from "../site/addresses.js";
import { byId, setText } from "../play/elements.js";
import { deadline } from "../site/deadline.js";
import { follow, liveParts } from "../site/feed.js";
import { drawChart } from "./chart.js";
import { showTiles, tileOf } from "./rivals.js";
import { gettext } from "../site/i18n.js";

/** @type {Room & { seat: number | null }} */
const first = JSON.parse(byId("room-state").textContent ?? "");

/** @type {Room} */
let room = first;
let heardAt = Date.now();
const parts = liveParts(location.href, draw);

follow(`${ROOT}ws/races/${first.id}/`, update, (final) => {
  if (final) location.reload();
  else setText(byId("connection"), gettext("Reconnecting…"));
});
setInterval(tick, 200);
draw();

// The host's choices reach the others at once, without leaving the page.
addEventListener("change", async ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.form?.id === "choices")) return;
  const { form } = target;
  const reply = await fetch(location.href, {
    method: "POST",
    body: new FormData(form),
    redirect: "manual",
    signal: deadline(),
  }).catch(() => null);
  const isHeard = reply?.type === "opaqueredirect";
  if (!isHeard) form.reset();
  const note = document.getElementById("unsaved");
  if (note)
    setText(note, isHeard ? "" : gettext("The server didn’t confirm that choice. Try again."));
});

/** @param {Room} next */
function update(next) {
  setText(byId("connection"), "");
  // A new race may have a seat for the visitor, and then the page is the table.
  if (next.number !== first.number) return location.reload();
  next = { ...room, ...next }; // `members` comes only when it has changed
  const changed = outline(next) !== outline(room);
  [room, heardAt] = [next, Date.now()];
  if (changed) parts.refresh();
  else drawRivals();
}

/** Everything that the server's part of the page depends on. @param {Room} state */
function outline({ phase, level, rules, format, round_seconds, settled, members, fills_in_ms }) {
  const choices = [level, rules, format, round_seconds];
  return JSON.stringify([phase === "finished", choices, settled, members, !fills_in_ms]);
}

function draw() {
  drawChart();
  drawRivals();
  tick();
}

function drawRivals() {
  const list = document.getElementById("rivals");
  if (list)
    showTiles(
      list,
      room.racers.map((racer) => tileOf(racer, room.racers)),
    );
}

function tick() {
  const clock = document.getElementById("waiting-clock");
  const left = (room.fills_in_ms ?? room.ends_in_ms ?? 0) - (Date.now() - heardAt);
  const seconds = Math.max(0, Math.ceil(left / 1000));
  if (clock) setText(clock, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
}
