// Beside the table in a race: the countdown, the rivals, and moving on when it is over.

/** @import { Room } from "./race.js" */

import { byId, setText } from "../play/elements.js";
import { speak } from "../play/speech.js";
import { follow } from "../site/feed.js";
import { showTiles, tileOf } from "./rivals.js";

/** Long enough to see the last move land. */
const CURTAIN_MS = 1800;
const HURRY_MS = 30_000;

/** @type {Room & { seat: number }} */
const first = JSON.parse(byId("room-state").textContent ?? "");

/** @type {Room} */
let room = first;
let heardAt = Date.now();
let leaving = false;

update(first);
follow(`/ws/races/${first.id}/`, update, (final) => final && location.reload());
setInterval(tick, 100);

/** @param {Room} next */
function update(next) {
  const isOver = next.phase === "finished" || next.number !== first.number;
  if (isOver && !leaving)
    setTimeout(() => location.reload(), next.phase === "finished" ? CURTAIN_MS : 0);
  leaving ||= isOver;
  if (next.number !== first.number) return;

  const rivals = next.racers.filter((racer) => racer.seat !== first.seat);
  const isNews = (/** @type {Room["racers"][0]} */ racer) =>
    racer.state === "won" && room.racers[next.racers.indexOf(racer)]?.state !== "won";
  for (const racer of rivals.filter(isNews)) speak(`${racer.name} has won.`);
  [room, heardAt] = [next, Date.now()];
  showTiles(byId("rivals"), rivals.map(tileOf));
  tick();
}

function tick() {
  const passed = Date.now() - heardAt;
  const seconds = Math.ceil(((room.starts_in_ms ?? 0) - passed) / 1000);
  setText(byId("starting"), seconds > 0 ? String(seconds) : "");
  const hurry = room.ends_in_ms !== null && room.ends_in_ms - passed < HURRY_MS;
  if (hurry && !byId("game").classList.contains("hurry")) speak("Under 30 seconds left.");
  byId("game").classList.toggle("hurry", hurry);
}
