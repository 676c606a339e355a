// What an ending amounts to: its headline, and what there is to be proud of.

/** @import { Mark, Outcome, Summary } from "./messages.js" */
/** @import { Rival } from "./rivals.js" */
/** @typedef {{ cards_left: number, at_ms: number }} Score */

import { gettext, LANGUAGE, ngettext, pgettext } from "../site/i18n.js";
import { EXPERT, SENDER } from "./rivals.js";
import { formatTime, inTenths } from "./times.js";

/**
 * @typedef {object} Moment
 * @property {"gold" | "silver" | "bronze" | "best" | "near" | "plain"} mood
 * @property {string} emblem
 * @property {string} title Empty if there is nothing to say but how the game ended.
 * @property {{ text: string, earned: boolean }[]} honours
 */

const WIN = 4;
const NEAR_MISS = 2;
const PLACES = [gettext("First place"), gettext("Second place"), gettext("Third place")];
const PLACE_TITLES = [gettext("First place!"), gettext("Second place!"), gettext("Third place!")];
const ordinals = new Intl.PluralRules(LANGUAGE, { type: "ordinal" });
const MEDALS = /** @type {const} */ (["gold", "silver", "bronze"]);

/**
 * @param {Score} score The game's best ending.
 * @param {Outcome | null} outcome
 * @param {Summary | null} summary
 * @param {number | null} racePlace Null unless it is a race, and 0 until the place is known.
 * @returns {Moment}
 */
export function momentOf(score, outcome, summary, racePlace = null) {
  const short = score.cards_left - WIN;
  const place = placeOf(outcome);
  const honours = [
    place && !short && earned(PLACES[place - 1]),
    summary?.personal_best && (place || !short) && earned(gettext("Personal best")),
    short &&
      short <= NEAR_MISS &&
      earned(ngettext("%(count)s card short of a win", "%(count)s cards short of a win", short)),
    summary?.to_beat && against(score, summary.to_beat, SENDER),
    summary?.helped ? { text: gettext("With help"), earned: false } : null,
    summary && !summary.helped && against(score, summary.expert, EXPERT),
  ].filter((each) => typeof each === "object" && each !== null);

  // In a race, only the first to get down to four cards has won.
  if (!short && racePlace !== null && racePlace !== 1) {
    const title = racePlace
      ? gettext("%(ordinal)s place!", { ordinal: ordinal(racePlace) })
      : gettext("Cleared!");
    const mood = MEDALS[racePlace - 1] ?? "plain";
    return { mood, emblem: racePlace ? String(racePlace) : "", title, honours };
  }
  if (!short)
    return {
      mood: "gold",
      emblem: place ? String(place) : "♠\uFE0E",
      title: gettext("You won!"),
      honours,
    };
  if (place) {
    const title = PLACE_TITLES[place - 1];
    return { mood: MEDALS[place - 1], emblem: String(place), title, honours };
  }
  if (summary?.personal_best)
    return { mood: "best", emblem: "★", title: gettext("Your best yet!"), honours };
  if (short <= NEAR_MISS) return { mood: "near", emblem: "", title: gettext("So close!"), honours };
  return { mood: "plain", emblem: "", title: "", honours };
}

/**
 * A podium place counts only if it is ahead of someone.
 * @param {Outcome | null} outcome
 */
function placeOf(outcome) {
  const rank = outcome?.status === "verified" && outcome.best?.rank;
  return rank && rank <= PLACES.length && rank < outcome.players ? rank : 0;
}

/**
 * @param {Score} score
 * @param {Mark} mark
 * @param {Rival} rival
 */
function against(score, mark, rival) {
  const fewer = mark.cards_left - score.cards_left;
  const quicker = mark.time_ms === null ? 0 : mark.time_ms - inTenths(score.at_ms);
  if (fewer > 0) return earned(rival.beatenBy(fewer));
  if (fewer === 0 && quicker > 0) return earned(rival.beatenOnTime);
  if (fewer === 0 && quicker === 0) return earned(rival.matched);
  const theirs = { cards: mark.cards_left, time: formatTime(mark.time_ms ?? 0) };
  if (mark.cards_left === WIN)
    return { text: fewer ? rival.won : rival.wonIn(theirs), earned: false };
  return { text: fewer ? rival.left(theirs) : rival.leftIn(theirs), earned: false };
}

/** @param {number} place */
export function ordinal(place) {
  const kind = ordinals.select(place);
  // Translators: A place in a ranking. The context is the ordinal's category in Unicode's plural
  // rules for your language. For one that your language lacks, repeat what you give for "other".
  if (kind === "one") return pgettext("ordinal: one", "%(place)sst", { place });
  if (kind === "two") return pgettext("ordinal: two", "%(place)snd", { place });
  if (kind === "few") return pgettext("ordinal: few", "%(place)srd", { place });
  return pgettext("ordinal: other", "%(place)sth", { place });
}

/** @param {string} text */
function earned(text) {
  return { text, earned: true };
}
