// What a tap, a hold or a drop means. It only looks things up in the table's `legal`.

/** @import { Table } from "./messages.js" */

import { gettext } from "../site/i18n.js";
import { takes } from "./forecast.js";

/**
 * A card, or a column as a whole, or a button's action. With none of them, it only lets go.
 * `hold` picks the card up to be moved, and `onto` is where it was dropped.
 * @typedef {object} Tap
 * @property {string} [card]
 * @property {number} [column]
 * @property {string} [action]
 * @property {boolean} [hold]
 * @property {number | "discards"} [onto]
 * @property {string} [caption] For an action that is played for the player. It stays on show.
 */

/**
 * An action to send, or a column to mark as half of a move, or a remark. An illegal action is
 * sent all the same, so that the server can say why not.
 * @typedef {{ action?: string, selected?: number, say?: string }} Meaning
 */

/**
 * @param {Tap} tap
 * @param {Table} table
 * @param {number | undefined} selected The column that the tap before this one marked.
 * @param {boolean} quickTap Whether a card moves without being marked first.
 * @returns {Meaning}
 */
export function interpret(tap, table, selected, quickTap) {
  const tops = table.columns.map((cards) => cards.at(-1));
  const column = tap.card ? tops.indexOf(tap.card) : tap.column;
  if (column === undefined) return { action: tap.action };
  if (column < 0) {
    const covered = table.columns.flat().includes(tap.card ?? "");
    return covered ? { say: gettext("Only a column’s top card can be played.") } : {};
  }

  const legal = table.legal ?? [];
  const discard = `x${column + 1}`;
  if (tap.onto === "discards") return { action: discard };
  if (tap.onto !== undefined) {
    if (!tops[tap.onto]) return { action: move(column, tap.onto) };
    if (takes(tops[tap.onto], tops[column])) return { action: discard };
    return { say: gettext("Drop a card on a higher one of its suit, or on an empty column.") };
  }

  if (selected !== undefined && !tops[selected] !== !tops[column]) {
    return { action: tops[column] ? move(column, selected) : move(selected, column) };
  }
  if (!tops[column]) {
    const open = legal.some((action) => action[0] === "m" && action[2] === `${column + 1}`);
    if (!open || selected === column) return {};
    return { selected: column, say: gettext("Now choose the card to move here.") };
  }

  const empty = tops.indexOf(undefined);
  const toFirstEmpty = move(column, empty);
  const pickUp = {
    selected: column,
    say: gettext("Choose an empty column, or the card again, to move it."),
  };
  if (tap.hold) {
    if (empty < 0) return { say: gettext("There is no empty column to move it to.") };
    return legal.includes(toFirstEmpty) ? pickUp : { action: toFirstEmpty };
  }
  if (selected === column) return { action: toFirstEmpty };
  if (legal.includes(discard) || empty < 0) return { action: discard };
  if (!legal.includes(toFirstEmpty)) return { action: toFirstEmpty };
  return quickTap ? { action: toFirstEmpty } : pickUp;
}

/**
 * @param {number} source
 * @param {number} target
 */
function move(source, target) {
  return `m${source + 1}${target + 1}`;
}
