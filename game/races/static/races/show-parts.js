// The parts of a showdown that the table, the lobby and the projector all show.

/** @import { Leader, Recap, Show } from "./race.js" */

import { byId, setText } from "../play/elements.js";
import { formatTime } from "../play/times.js";
import { make } from "../site/making.js";

const ROUNDS = 13;
export const HURRY_MS = 5000;

/**
 * Fill in templates/races/round_bar.html.
 * @param {NonNullable<Show["showdown"]>} showdown
 * @param {number} round
 * @param {number | null} leftMs Of an open round.
 */
export function showRound({ round_seconds, ready, awaited, status }, round, leftMs) {
  const bar = byId("round-bar");
  setText(byId("round-number"), `Round ${round} of ${ROUNDS}`);
  setText(byId("round-timer"), leftMs === null ? "–" : String(Math.ceil(leftMs / 1000)));
  const count = ready === null ? "" : `${ready} of ${ready + (awaited ?? 0)} ready`;
  const idle = { coming: "Get ready", open: "", closed: "Closed", over: "Over" }[status];
  setText(byId("round-ready"), leftMs === null ? idle : count);
  bar.style.setProperty("--left", String((leftMs ?? 0) / (1000 * round_seconds)));
  bar.classList.toggle("hurry", leftMs !== null && leftMs <= HURRY_MS);
}

/**
 * @param {Recap} recap
 * @param {string | null} own The player's own choice.
 */
export function choiceRows({ choices, players }, own = null) {
  const rows = choices.map(({ text, players: count }) => {
    const row = make(
      "li",
      text === own ? "own" : "",
      make("span", "", text, ...youIf(text === own)),
    );
    row.append(make("b", "", `${Math.round((100 * count) / players)}%`));
    row.style.setProperty("--share", String(count / players));
    return row;
  });
  const isApart = own && !choices.some(({ text }) => text === own);
  return isApart ? [...rows, make("li", "own", make("span", "", own, ...youIf(true)))] : rows;
}

/**
 * @param {Leader[]} leaders
 * @param {number | null} own The player's racer.
 */
export function leaderRows(leaders, own = null) {
  return leaders.map(({ racer, place, name, cards_left, thought_ms }) =>
    scoreRow(place, name, `${cards_left} left · ${formatTime(thought_ms)}`, racer === own),
  );
}

/**
 * @param {number} place
 * @param {string} name
 * @param {string} score
 * @param {boolean} isOwn
 */
export function scoreRow(place, name, score, isOwn) {
  const who = make("span", "", make("bdi", "", name), ...youIf(isOwn));
  return make("li", isOwn ? "own" : "", make("b", "", String(place)), who, make("span", "", score));
}

/**
 * Rows that are as they were are left alone, so that their animation doesn't start again.
 * @param {string} id
 * @param {HTMLElement[]} rows
 */
export function fillList(id, rows) {
  const list = byId(id);
  const isSame = (/** @type {HTMLElement} */ row, /** @type {number} */ at) =>
    row.isEqualNode(list.children[at]);
  if (rows.length !== list.children.length || !rows.every(isSame)) list.replaceChildren(...rows);
}

/** @param {boolean} isOwn */
function youIf(isOwn) {
  return isOwn ? [" ", make("span", "tag", "you")] : [];
}
