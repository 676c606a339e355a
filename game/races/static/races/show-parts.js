// The parts of a showdown that the table, the lobby and the projector all show.

/** @import { Choice, Leader, Recap, Show } from "./race.js" */

import { byId, setText } from "../play/elements.js";
import { formatTime } from "../play/times.js";
import { make } from "../site/making.js";
import { gettext, LANGUAGE, ngettext, pgettext } from "../site/i18n.js";
import { nameOf, wordChoice } from "./wording.js";

const ROUNDS = 13;
export const HURRY_MS = 5000;
const percent = new Intl.NumberFormat(LANGUAGE, { style: "percent" });

/**
 * Fill in templates/races/round_bar.html.
 * @param {NonNullable<Show["showdown"]>} showdown
 * @param {number} round
 * @param {number | null} leftMs Of an open round.
 */
export function showRound({ round_seconds, ready, awaited, status }, round, leftMs) {
  const bar = byId("round-bar");
  setText(
    byId("round-number"),
    gettext("Round %(round)s of %(rounds)s", { round, rounds: ROUNDS }),
  );
  setText(byId("round-timer"), leftMs === null ? "–" : String(Math.ceil(leftMs / 1000)));
  const players = (ready ?? 0) + (awaited ?? 0);
  const count =
    ready === null
      ? ""
      : ngettext("%(count)s of %(players)s ready", "%(count)s of %(players)s ready", ready, {
          players,
        });
  const idle = {
    coming: gettext("Get ready"),
    open: "",
    closed: pgettext("a round", "Closed"),
    over: pgettext("a showdown", "Over"),
  }[status];
  setText(byId("round-ready"), leftMs === null ? idle : count);
  bar.style.setProperty("--left", String((leftMs ?? 0) / (1000 * round_seconds)));
  bar.classList.toggle("hurry", leftMs !== null && leftMs <= HURRY_MS);
}

/**
 * @param {Recap} recap
 * @param {Choice | null} own The player's own choice.
 */
export function choiceRows({ choices, players }, own = null) {
  const rows = choices.map((choice) => {
    const row = choiceRow(choice, choice.text === own?.text);
    row.append(make("b", "", percent.format(choice.players / players)));
    row.style.setProperty("--share", String(choice.players / players));
    return row;
  });
  const isApart = own && !choices.some(({ text }) => text === own.text);
  return isApart ? [...rows, choiceRow(own, true)] : rows;
}

/**
 * @param {Choice} choice
 * @param {boolean} isOwn
 */
function choiceRow(choice, isOwn) {
  return make("li", isOwn ? "own" : "", make("span", "", wordChoice(choice), ...youIf(isOwn)));
}

/**
 * @param {Leader[]} leaders
 * @param {number | null} own The player's racer.
 */
export function leaderRows(leaders, own = null) {
  return leaders.map((leader) => {
    const { cards_left: cards, thought_ms } = leader;
    const time = formatTime(thought_ms);
    // Translators: Cards left, and thinking time. There is little room.
    const score = ngettext("%(count)s left · %(time)s", "%(count)s left · %(time)s", cards, {
      time,
    });
    return scoreRow(leader.place, nameOf(leader), score, leader.racer === own);
  });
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
  return isOwn ? [" ", make("span", "tag", gettext("you"))] : [];
}
