// What the table will look like once the server has answered, so that cards can move at once.
// The rules stay on the server: the page is given a table of which card takes which, and a
// forecast only stands until the state that it guessed at arrives.

/** @import { RuleTables, State, Table } from "./messages.js" */

import { byId } from "./elements.js";

const ACES = 4;

/** @type {RuleTables} */
const rules = JSON.parse(byId("rule-tables").textContent ?? "");

/** @param {string} card */
const indexOf = (card) => 13 * rules.suits.indexOf(card[1]) + rules.ranks.indexOf(card[0]);

/** A card that has been dealt, but that the server hasn't named yet. @param {string} card */
export const isFaceDown = (card) => card[0] === "?";

/**
 * @param {string | undefined} higher
 * @param {string | undefined} lower
 */
export function takes(higher, lower) {
  return Boolean(higher && lower && rules.takes[indexOf(higher)]?.[indexOf(lower)] === "1");
}

/**
 * @param {State} state
 * @param {Table | null} before What an undo would go back to, if that is known.
 * @returns {Table}
 */
export function tableOf({ columns, stock, discard, cards_left, legal, round }, before) {
  return { columns, stock, discard, cards_left, legal, before, ready: round?.ready };
}

/**
 * @param {Table} table
 * @param {string} action
 * @returns {Table} The same table, if the action will be refused.
 */
export function forecast(table, action) {
  if (action === "finish") return { ...table, legal: null };
  if (!table.legal?.includes(action)) return table;
  if (action === "u") return table.before ?? { ...table, legal: null };
  if (action === "d" && table.ready === false)
    return { ...table, ready: true, legal: ["u"], before: table };

  const columns = table.columns.map((cards) => [...cards]);
  const next = { ...table, columns, before: table };
  if (action === "d") {
    for (const [index, cards] of columns.entries()) cards.push(`?${index}`);
    return { ...next, stock: table.stock - 4, legal: null };
  }
  const card = /** @type {string} */ (columns[Number(action[1]) - 1].pop());
  if (action[0] === "m") columns[Number(action[2]) - 1].push(card);
  else Object.assign(next, { discard: card, cards_left: table.cards_left - 1 });
  return { ...next, legal: lookUpActions(columns, table.stock) };
}

/**
 * @param {Table} table A forecast.
 * @param {State} state
 */
export function cameTrue(table, state) {
  const isAlike = state.columns.every((cards, column) => {
    const expected = table.columns[column];
    // A win's auto-finish isn't forecast, and takes more cards off the top.
    const extra = expected.length - cards.length;
    if (extra < 0 || (extra > 0 && state.cards_left !== ACES)) return false;
    return cards.every((card, row) => isFaceDown(expected[row]) || card === expected[row]);
  });
  return isAlike && table.stock === state.stock;
}

/**
 * @param {string[][]} columns
 * @param {number} stock
 */
function lookUpActions(columns, stock) {
  const tops = columns.map((cards) => cards.at(-1));
  const actions = stock ? ["d", "u"] : ["u"];
  for (const [source, card] of tops.entries()) {
    if (!card) continue;
    if (tops.some((top) => takes(top, card))) actions.push(`x${source + 1}`);
    for (const [target, top] of tops.entries()) {
      if (!top && rules.moves[indexOf(card)] === "1") actions.push(`m${source + 1}${target + 1}`);
    }
  }
  return actions;
}
