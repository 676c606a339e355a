// A row of tiles, one for each rival, with how far they have got.

/** @import { Rival } from "./race.js" */

import { setText } from "../play/elements.js";
import { make } from "../site/making.js";
import { gettext, ngettext, pgettext } from "../site/i18n.js";
import { shortNameOf } from "./wording.js";

/** @typedef {{ name: string, cards_left?: number, note: string, mark?: string }} Tile */

const narrow = matchMedia("(max-width: 50rem)");

/**
 * @param {HTMLElement} list
 * @param {Tile[]} tiles
 */
export function showTiles(list, tiles) {
  if (list.children.length !== tiles.length) list.replaceChildren(...tiles.map(blankTile));
  for (const [index, tile] of tiles.entries()) {
    const item = /** @type {HTMLElement} */ (list.children[index]);
    const [name, count, note] = item.children;
    setText(name, tile.name);
    showCount(count, tile.cards_left);
    setText(note, tile.note);
    item.dataset.mark = tile.mark ?? "";
    item.style.setProperty("--done", String((52 - (tile.cards_left ?? 52)) / 48));
  }
}

/**
 * Where a racer stands now, from 1: by cards left, and then by the time of those who are done.
 * @param {Rival} racer
 * @param {Rival[]} field
 */
export function placeOf(racer, field) {
  const time = (/** @type {Rival} */ each) => each.time_ms ?? Number.MAX_SAFE_INTEGER;
  const ahead = field.filter(
    (each) => (each.cards_left - racer.cards_left || time(each) - time(racer)) < 0,
  );
  return ahead.length + 1;
}

/**
 * @param {Rival} rival
 * @param {Rival[]} field
 * @returns {Tile}
 */
export function tileOf(rival, field) {
  const { cards_left, state, connected, seat } = rival;
  /** @type {[unknown, string, string][]} */
  const news = [
    [state === "won" && placeOf(rival, field) === 1, "won", pgettext("a rival's state", "Won")],
    [state === "won", "won", pgettext("a rival's state", "Cleared")],
    [seat === null, "left", pgettext("a rival has left the room", "Left")],
    [state === "finished", "finished", pgettext("a rival's state", "Finished")],
    [!connected, "disconnected", pgettext("a rival's state", "Disconnected")],
    [state === "stuck", "stuck", pgettext("a rival's state", "Stuck")],
  ];
  const [, mark, note] = news.find(([holds]) => holds) ?? [];
  return { name: shortNameOf(rival), cards_left, note: note ?? progressOf(rival), mark };
}

/** @param {Rival} rival */
function progressOf({ round, undos }) {
  const values = { round: String(round) };
  if (!undos) return gettext("Round %(round)s", values);
  // Translators: Short for "Round 3, 2 undos".
  if (narrow.matches) return gettext("R%(round)s ↶%(undos)s", { ...values, undos });
  return ngettext(
    "Round %(round)s · %(count)s undo",
    "Round %(round)s · %(count)s undos",
    undos,
    values,
  );
}

/**
 * Only the number is seen. A screen reader says the words around it too.
 * @param {Element} count
 * @param {number | undefined} cards
 */
function showCount(count, cards) {
  const whole =
    cards === undefined ? "" : ngettext("%(count)s card left", "%(count)s cards left", cards);
  const [before, after = ""] = whole.split(String(cards));
  for (const [index, text] of [before, String(cards ?? ""), after].entries())
    setText(count.children[index], text);
}

function blankTile() {
  const count = make("b", "", make("span", "unseen"), make("span", ""), make("span", "unseen"));
  return make("li", "", make("bdi", ""), count, make("small", ""));
}
