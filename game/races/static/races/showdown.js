// Beside the table in a showdown: the round's timer, who is ready, and the recap between rounds.
// The game's own socket says when a round opens, so the recap never covers new cards.

/** @import { State } from "../play/messages.js" */
/** @import { Show } from "./race.js" */

import { byId, setText } from "../play/elements.js";
import { showRacePlace } from "../play/ending.js";
import { ordinal } from "../play/honours.js";
import { sound } from "../play/sounds.js";
import { speak } from "../play/speech.js";
import { onState } from "../play/states.js";
import { choiceRows, fillList, HURRY_MS, leaderRows, showRound } from "./show-parts.js";
import { gettext, ngettext } from "../site/i18n.js";

const LEADERS = 3;
const TICKS = 3;
const ownRacer = Number(byId("recap").dataset.racer);

/** @type {Show["showdown"]} */
let showdown = null;
/** @type {State | null} */
let state = null;
/** When the round opens and closes, by this device's clock. @type {(number | null)[]} */
let [opensAt, closesAt] = [null, null];
/** The places after the last two rounds. @type {(number | null)[]} */
let [place, placeBefore] = [null, null];
let [recapped, warned, secondsLeft] = [0, 0, 0];

/** @param {number | null | undefined} ms */
const inMs = (ms) => (typeof ms === "number" ? Date.now() + ms : null);

/** @param {Show} news */
export function followShow(news) {
  showdown = news.showdown ?? (showdown && { ...showdown, status: "over" });
  opensAt = inMs(news.opens_in_ms);
  if (!state?.round?.open) closesAt = inMs(news.closes_in_ms);
  draw();
}

onState((next) => {
  if (state && next.round?.number !== state.round?.number) sound("d");
  if (next.round?.open || state?.round?.open) closesAt = inMs(next.round?.closes_in_ms);
  state = next;
  draw();
});
setInterval(tick, 100);

function draw() {
  tick();
  const [own, recap] = [state?.round, showdown?.recap];
  if (!showdown || !own) return;
  const standing = { place: own.place ? ordinal(own.place) : "", players: showdown.players };
  // Translators: The place is an ordinal, as in "3rd of 20".
  setText(byId("round-place"), own.place ? gettext("%(place)s of %(players)s", standing) : "");
  if (state?.status === "won" && own.place && showdown.status === "over") showRacePlace(own.place);

  const isBetween = !own.open && state?.status === "playing" && recap?.round === own.number;
  byId("recap").hidden = !isBetween;
  if (!isBetween || !own.place) return;
  if (recapped !== own.number) placeBefore = place;
  place = own.place;
  const gain = (placeBefore ?? place) - place;
  setText(
    byId("recap-title"),
    gettext("Round %(round)s: how the field chose", { round: own.number }),
  );
  // Translators: The place is an ordinal, as in "You are 3rd of 20".
  setText(byId("recap-place"), gettext("You are %(place)s of %(players)s", standing));
  setText(byId("recap-change"), describeGain(gain));
  byId("recap-change").classList.toggle("up", gain > 0);
  fillList("recap-choices", choiceRows(recap, own.choice ? { ...own, text: own.choice } : null));
  fillList("recap-leaders", leaderRows(showdown.leaders.slice(0, LEADERS), ownRacer));
  if (recapped === own.number) return;
  recapped = own.number;
  sound("recap");
  const alike = recap.choices.find(({ text }) => text === own.choice)?.players;
  const company = alike
    ? ngettext(
        "%(count)s of %(others)s chose as you did.",
        "%(count)s of %(others)s chose as you did.",
        alike - 1,
        { others: recap.players - 1 },
      )
    : "";
  const sentence = gettext("You are %(place)s of %(players)s.", standing);
  speak(`${sentence} ${company}`);
}

/** @param {number} gain In places. */
function describeGain(gain) {
  if (!gain) return "";
  const places = Math.abs(gain);
  // Translators: How many places the player has gained.
  if (gain > 0) return gettext("▲ up %(places)s", { places });
  // Translators: How many places the player has lost.
  return gettext("▼ down %(places)s", { places });
}

function tick() {
  if (!showdown) return;
  const own = state?.round;
  const isPlaying = own && state?.status !== "won" && state?.status !== "closed";
  const isOpen = (!isPlaying || own.open) && closesAt !== null && closesAt > Date.now();
  const leftMs = isOpen ? Number(closesAt) - Date.now() : null;
  showRound(showdown, isPlaying ? own.number : showdown.round, leftMs);

  const toStart = Math.ceil(((opensAt ?? 0) - Date.now()) / 1000);
  setText(byId("starting"), showdown.round === 1 && !own && toStart > 0 ? String(toStart) : "");
  const next = gettext("Next cards in %(seconds)s", { seconds: toStart });
  setText(byId("recap-next"), toStart > 0 ? next : gettext("Dealing…"));

  if (leftMs === null || !isPlaying || own.ready || leftMs > HURRY_MS) return;
  const seconds = Math.ceil(leftMs / 1000);
  // In a very short round, this would talk over the cards.
  if (warned !== own.number && showdown.round_seconds * 1000 >= 2 * HURRY_MS)
    speak(ngettext("%(count)s second.", "%(count)s seconds.", seconds));
  if (seconds !== secondsLeft && seconds <= TICKS) sound("tick");
  [warned, secondsLeft] = [own.number, seconds];
}
