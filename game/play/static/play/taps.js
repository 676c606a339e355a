// What a tap means. The rules stay on the server: this only looks things up in `legal`.

/** @import { State } from "./messages.js" */

/**
 * A card, a column as a whole, or a button's action. With no action, it only lets go.
 * @typedef {{ card: string } | { column: number } | { action?: string }} Tap
 */

/**
 * An action to send, or a column to mark as half of a move, or a remark.
 * @typedef {{ action?: string, selected?: number, say?: string }} Meaning
 */

/**
 * @param {Tap} tap
 * @param {State} state
 * @param {number | undefined} selected The column that the tap before this one marked.
 * @returns {Meaning}
 */
export function interpret(tap, state, selected) {
  if (!("card" in tap || "column" in tap)) return tap;
  const column =
    "column" in tap ? tap.column : state.columns.findIndex((cards) => cards.at(-1) === tap.card);
  if (column < 0) {
    const covered = "card" in tap && state.columns.flat().includes(tap.card);
    return covered ? { say: "Only a column’s top card can be played." } : {};
  }

  /** @type {(index: number) => boolean} */
  const isEmpty = (index) => state.columns[index].length === 0;
  if (selected !== undefined && isEmpty(selected) !== isEmpty(column)) {
    const [source, target] = isEmpty(column) ? [selected, column] : [column, selected];
    return { action: `m${source + 1}${target + 1}` };
  }
  if (isEmpty(column)) {
    const open = state.legal.some((action) => action[0] === "m" && action[2] === `${column + 1}`);
    if (!open || selected === column) return {};
    return { selected: column, say: "Now tap the card to move here." };
  }

  const discard = `x${column + 1}`;
  const move = state.legal.find((action) => action.startsWith(`m${column + 1}`));
  // An illegal discard is sent all the same, so that the server can say why not.
  if (!move || state.legal.includes(discard)) return { action: discard };
  if (selected === column) return { action: move };
  return { selected: column, say: "Tap an empty column, or the card again, to move it." };
}
