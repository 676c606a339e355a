// Drawing a card, and naming it. A face is 100 by 140. Its rank and suit lie side by side
// along the top edge, which is all that shows of a covered card.

import { pgettext } from "../site/i18n.js";
import { GOLD, portrait } from "./court.js";

/** @type {Record<string, string>} */
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/** Each fills a square of 100. @type {Record<string, string>} */
const SUIT_SHAPES = {
  clubs:
    "M50 0a23 23 0 0 1 17 38 23 23 0 1 1-12 33c1 13 5 22 13 29H32c8-7 12-16 13-29a23 23 0 1 1-12-33A23 23 0 0 1 50 0z",
  diamonds: "M50 0Q68 28 92 50 68 72 50 100 32 72 8 50 32 28 50 0z",
  hearts: "M50 98C38 76 2 56 2 29 2-1 41-7 50 24 59-7 98-1 98 29c0 27-36 47-48 69z",
  spades:
    "M50 0C62 20 96 38 96 62c0 22-28 28-41 9 1 14 5 22 13 29H32c8-7 12-15 13-29C32 90 4 84 4 62 4 38 38 20 50 0z",
};

/** How many pips are in the left, middle and right files. @type {Record<string, number[]>} */
const PIP_FILES = {
  2: [0, 2, 0],
  3: [0, 3, 0],
  4: [2, 0, 2],
  5: [2, 1, 2],
  6: [3, 0, 3],
  7: [3, 1, 3],
  8: [3, 2, 3],
  9: [4, 1, 4],
  T: [4, 2, 4],
};

// Each rank is a whole message, because the article depends on the rank and the suit may stand
// between the two, as in "die Herz-Dame".

/** @type {Record<string, string>} */
const SUITS_IN_NAMES = {
  C: pgettext("suit in a card's name", "clubs"),
  D: pgettext("suit in a card's name", "diamonds"),
  H: pgettext("suit in a card's name", "hearts"),
  S: pgettext("suit in a card's name", "spades"),
};

/** @type {Record<string, string>} */
const COURT_NAMES = {
  J: pgettext("rank of a card", "Jack"),
  Q: pgettext("rank of a card", "Queen"),
  K: pgettext("rank of a card", "King"),
  A: pgettext("rank of a card", "Ace"),
};

/** @type {Record<string, string>} */
const INDEXES = {
  T: "10",
  // Translators: The one letter in the corner of a jack. The next three are the queen, king and ace.
  J: pgettext("letter on a card", "J"),
  Q: pgettext("letter on a card", "Q"),
  K: pgettext("letter on a card", "K"),
  A: pgettext("letter on a card", "A"),
};

/** What a card has in its corner, like "Q" or "10". @param {string} code */
export function cornerIndex(code) {
  return INDEXES[code[0]] ?? code.charAt(0);
}

/**
 * @param {string} code A card in notation, like "QH".
 * @returns {string} Like "Queen" or "10".
 */
export function rankName(code) {
  return COURT_NAMES[code[0]] ?? code.charAt(0).replace("T", "10");
}

/**
 * @param {string} code
 * @returns {string} Its spoken name, like "Queen of hearts".
 */
export function cardName(code) {
  const values = valuesOf(code);
  if (code[0] === "J") return pgettext("card by itself", "Jack of %(suit)s", values);
  if (code[0] === "Q") return pgettext("card by itself", "Queen of %(suit)s", values);
  if (code[0] === "K") return pgettext("card by itself", "King of %(suit)s", values);
  if (code[0] === "A") return pgettext("card by itself", "Ace of %(suit)s", values);
  return pgettext("card by itself", "%(number)s of %(suit)s", values);
}

/**
 * @param {string} code
 * @returns {string} Like "the queen of hearts".
 */
export function cardAsObject(code) {
  const values = valuesOf(code);
  // Translators: The direct object (accusative). It fills the placeholder "card".
  if (code[0] === "J") return pgettext("card as object", "the jack of %(suit)s", values);
  if (code[0] === "Q") return pgettext("card as object", "the queen of %(suit)s", values);
  if (code[0] === "K") return pgettext("card as object", "the king of %(suit)s", values);
  if (code[0] === "A") return pgettext("card as object", "the ace of %(suit)s", values);
  return pgettext("card as object", "the %(number)s of %(suit)s", values);
}

/** @param {string} code */
function valuesOf(code) {
  return { number: rankName(code), suit: SUITS_IN_NAMES[code[1]] };
}

/**
 * @param {string} code
 * @returns {string} SVG markup.
 */
export function cardFace(code) {
  const [rank, suit] = [code[0], SUIT_NAMES[code[1]]];
  /** @type {(x: number, y: number, size: number, fill?: string) => string} */
  const pip = (x, y, size, fill = "currentColor") =>
    `<path d="${SUIT_SHAPES[suit]}" fill="${fill}"
       transform="translate(${x - size / 2} ${y - size / 2}) scale(${size / 100})"/>`;

  let middle;
  if (rank === "A") {
    middle = `<circle cx="50" cy="85" r="37" fill="none" stroke="${GOLD}" stroke-width="1.5"/>
      ${pip(50, 85, 48)}`;
  } else if (!(rank in PIP_FILES)) {
    middle = portrait(rank, code[1]) + pip(50, 122, 13, "#fff");
  } else {
    const size = Number(rank) <= 5 ? 24 : 19;
    middle = pipPlaces(rank)
      .map(([x, y]) => pip(x, y, size))
      .join("");
  }
  const index = cornerIndex(code);
  // In most fonts a Q's tail hangs below the line, where the next card would hide it.
  const tail = '<path d="M19 16l14 12" stroke="currentColor" stroke-width="4.4"/>';
  return `<svg class="face ${suit}" viewBox="0 0 100 140" aria-hidden="true">
    <text x="7" y="27">${index.replace("Q", "O")}</text>${index === "Q" ? tail : ""}
    ${pip(80, 15.5, 24)}${middle}</svg>`;
}

/**
 * @param {string} code
 * @returns {string} The markup of a whole card that is only there to be looked at.
 */
export function cardPicture(code) {
  return `<span class="card"><span class="leaf">${cardFace(code)}</span></span>`;
}

/** @param {string} suit Its letter. */
export function suitPicture(suit) {
  return `<svg viewBox="0 0 100 100" fill="currentColor"><path d="${SUIT_SHAPES[SUIT_NAMES[suit]]}"/></svg>`;
}

/** @param {string} rank */
function pipPlaces(rank) {
  const files = PIP_FILES[rank];
  return files.flatMap((count, file) => {
    // The middle file sits between the rows of the outer ones.
    const reach = file === 1 && files[0] ? 19 : 32;
    return Array.from({ length: count }, (_, row) => [
      26 + 24 * file,
      count === 1 ? 86 : 86 - reach + (2 * reach * row) / (count - 1),
    ]);
  });
}
