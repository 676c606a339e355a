// Beside the table in a race: the countdown, the rivals, and moving on when it is over.

/** @import { Room } from "./race.js" */

import { ROOT } from "../site/addresses.js";
import { byId, setText } from "../play/elements.js";
import { showRacePlace } from "../play/ending.js";
import { ordinal } from "../play/honours.js";
import { speak } from "../play/speech.js";
import { wholeSeconds } from "../play/times.js";
import { follow } from "../site/feed.js";
import { placeOf, showTiles, tileOf } from "./rivals.js";
import { gettext } from "../site/i18n.js";
import { nameOf } from "./wording.js";

/** Long enough to see the last move land. */
const CURTAIN_MS = 1800;
const HURRY_MS = 30_000;
const LONGEST_MS = 300_000;
/** Once someone is done, the server waits 30 s for a first move and 60 s for a later one. */
const [FIRST_NUDGE_MS, LATER_NUDGE_MS] = [15_000, 40_000];

/** @type {Room & { seat: number }} */
const first = JSON.parse(byId("room-state").textContent ?? "");

/** @type {Room} */
let room = first;
let heardAt = Date.now();
let leaving = false;
let [version, movedAt] = ["0", Date.now() + (first.starts_in_ms ?? 0)];

update(first);
follow(`${ROOT}ws/races/${first.id}/`, update, (final) => final && location.reload());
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
  for (const racer of rivals.filter(isNews)) {
    const name = nameOf(racer);
    if (placeOf(racer, next.racers) > 1)
      speak(gettext("%(name)s has cleared the table.", { name }));
    else speak(gettext("%(name)s has won.", { name }));
  }
  [room, heardAt] = [next, Date.now()];
  tick();
}

function tick() {
  const passed = Date.now() - heardAt;
  const seconds = Math.ceil(((room.starts_in_ms ?? 0) - passed) / 1000);
  setText(byId("starting"), seconds > 0 ? String(seconds) : "");
  showRacers(Math.min(LONGEST_MS, Math.max(0, (room.ends_in_ms ?? 0) - passed)));
  const hurry = room.ends_in_ms !== null && room.ends_in_ms - passed < HURRY_MS;
  if (hurry && !byId("game").classList.contains("hurry")) speak(gettext("Under 30 seconds left."));
  byId("game").classList.toggle("hurry", hurry);
  nudge();
}

function nudge() {
  const latest = byId("game").dataset.version ?? "0";
  if (latest !== version) [version, movedAt] = [latest, Date.now()];
  const done = room.racers.filter((racer) => !racer.bot_kind && racer.time_ms !== null);
  const isAwaited = done.length > 0 && !done.some((racer) => racer.seat === first.seat);
  const patience = version === "0" ? FIRST_NUDGE_MS : LATER_NUDGE_MS;
  const isIdle = isAwaited && Date.now() - movedAt > patience;
  setText(
    byId("nudge"),
    isIdle ? gettext("Others are done. Move soon, or your race ends here.") : "",
  );
}

/** The rivals keep their places, and the player's own tile comes last. @param {number} leftMs */
function showRacers(leftMs) {
  const own = room.racers.find((racer) => racer.seat === first.seat);
  if (!own) return;
  const rivals = room.racers.filter((racer) => racer !== own);
  const place = placeOf(own, room.racers);
  if (own.state === "won") showRacePlace(place);
  const tile = {
    // Translators: On the player's own tile. The place is an ordinal, like "3rd".
    name: gettext("You, %(place)s", { place: ordinal(place) }),
    cards_left: own.cards_left,
    // Translators: The time that remains, like "4:07". There is little room.
    note: gettext("%(time)s left", { time: wholeSeconds(leftMs) }),
    mark: "you",
  };
  showTiles(byId("rivals"), [...rivals.map((rival) => tileOf(rival, room.racers)), tile]);
  byId("done").hidden = own.time_ms === null;
}
