// Which cards have gone, which are on the table, and so which are still to come.

/** @import { State } from "./messages.js" */

import { make } from "../site/making.js";
import { cardName, suitPicture } from "./card-face.js";

const RANKS = [..."23456789TJQKA"];
const SUITS = [..."SHCD"];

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
  const name = cardName(codes[0]).split(" of ")[1];
  const sign = make("i", "");
  sign.innerHTML = suitPicture(suit);
  const cells = codes.map((code) => {
    const cell = make("span", "", code[0].replace("T", "10"));
    cell.dataset.place = placeOf(code);
    return cell;
  });
  /** @param {string} place */
  const ranksIn = (place) =>
    codes
      .filter((code) => placeOf(code) === place)
      .map((code) => cardName(code).split(" ")[0])
      .join(", ") || "none";

  const row = make("div", name, sign, ...cells);
  row.setAttribute("role", "img");
  row.setAttribute(
    "aria-label",
    `The ${name}. Gone: ${ranksIn("gone")}. Still to come: ${ranksIn("stock")}.`,
  );
  return row;
}
