// What an ending amounts to: its headline, and what there is to be proud of.

/** @import { Mark, Outcome, Summary } from "./messages.js" */
/** @typedef {{ cards_left: number, at_ms: number }} Score */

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
const PLACES = ["First", "Second", "Third"];
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd" };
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
    place && !short && earned(`${PLACES[place - 1]} place`),
    summary?.personal_best && (place || !short) && earned("Personal best"),
    short && short <= NEAR_MISS && earned(`${cards(short)} short of a win`),
    summary?.to_beat && against(score, summary.to_beat, "the sender"),
    summary?.helped ? { text: "With help", earned: false } : null,
    summary && !summary.helped && against(score, summary.expert, "the expert"),
  ].filter((each) => typeof each === "object" && each !== null);

  // In a race, only the first to get down to four cards has won.
  if (!short && racePlace !== null && racePlace !== 1) {
    const title = racePlace ? `${ordinal(racePlace)} place!` : "Cleared!";
    const mood = MEDALS[racePlace - 1] ?? "plain";
    return { mood, emblem: racePlace ? String(racePlace) : "", title, honours };
  }
  if (!short)
    return { mood: "gold", emblem: place ? String(place) : "♠\uFE0E", title: "You won!", honours };
  if (place) {
    const title = `${PLACES[place - 1]} place!`;
    return { mood: MEDALS[place - 1], emblem: String(place), title, honours };
  }
  if (summary?.personal_best)
    return { mood: "best", emblem: "★", title: "Your best yet!", honours };
  if (short <= NEAR_MISS) return { mood: "near", emblem: "", title: "So close!", honours };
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
 * @param {string} rival
 */
function against(score, mark, rival) {
  const fewer = mark.cards_left - score.cards_left;
  const quicker = mark.time_ms === null ? 0 : mark.time_ms - inTenths(score.at_ms);
  if (fewer > 0) return earned(`Beat ${rival} by ${cards(fewer)}`);
  if (fewer === 0 && quicker > 0) return earned(`Beat ${rival} on time`);
  if (fewer === 0 && quicker === 0) return earned(`Matched ${rival}`);
  const they = rival[0].toUpperCase() + rival.slice(1);
  const theirs = mark.cards_left === WIN ? "won" : `left ${mark.cards_left}`;
  const time = fewer === 0 ? ` in ${formatTime(mark.time_ms ?? 0)}` : "";
  return { text: `${they} ${theirs}${time}`, earned: false };
}

/** @param {number} place */
export function ordinal(place) {
  return `${place}${ENDINGS[ordinals.select(place)] ?? "th"}`;
}

/** @param {string} text */
function earned(text) {
  return { text, earned: true };
}

/** @param {number} count */
function cards(count) {
  return count === 1 ? "1 card" : `${count} cards`;
}
