// Which cards have gone, which are on the table, and so which are still to come.

/** @import { State } from "./messages.js" */

import { gettext, pgettext } from "../site/i18n.js";
import { make } from "../site/making.js";
import { cornerIndex, rankName, suitPicture } from "./card-face.js";

const RANKS = [..."23456789TJQKA"];
const SUITS = [..."SHCD"];
/** @type {Record<string, { className: string, heading: string }>} */
const ROWS = {
  S: { className: "spades", heading: gettext("The spades.") },
  H: { className: "hearts", heading: gettext("The hearts.") },
  C: { className: "clubs", heading: gettext("The clubs.") },
  D: { className: "diamonds", heading: gettext("The diamonds.") },
};

/** @param {State} state */
export function showGone({ gone, columns }) {
  const onTable = columns.flat();
  /** @param {string} code */
  const placeOf = (code) =>
    gone.includes(code) ? "gone" : onTable.includes(code) ? "table" : "stock";
  for (const grid of document.querySelectorAll(".gone")) {
    grid.replaceChildren(...SUITS.map((suit) => rowOf(suit, placeOf)));
  }
}

/**
 * @param {string} suit
 * @param {(code: string) => string} placeOf
 */
function rowOf(suit, placeOf) {
  const codes = RANKS.map((rank) => rank + suit);
  const { className, heading } = ROWS[suit];
  const sign = make("i", "");
  sign.innerHTML = suitPicture(suit);
  const cells = codes.map((code) => {
    const cell = make("span", "", cornerIndex(code));
    cell.dataset.place = placeOf(code);
    return cell;
  });
  /** @param {string} place */
  const ranksIn = (place) =>
    codes
      .filter((code) => placeOf(code) === place)
      .map(rankName)
      .join(", ") || pgettext("no cards", "none");

  const row = make("div", className, sign, ...cells);
  row.setAttribute("role", "img");
  const ranks = { gone: ranksIn("gone"), coming: ranksIn("stock") };
  const places = gettext("Gone: %(gone)s. Still to come: %(coming)s.", ranks);
  row.setAttribute("aria-label", `${heading} ${places}`);
  return row;
}
