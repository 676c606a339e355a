// The words for how a score compares with someone else's.

import { gettext, ngettext } from "../site/i18n.js";

/** @typedef {(theirs: { cards: number, time: string }) => string} Wording */

/**
 * @typedef {object} Rival
 * @property {(cards: number) => string} beatenBy
 * @property {string} beatenOnTime
 * @property {string} matched
 * @property {string} won
 * @property {Wording} wonIn
 * @property {Wording} left
 * @property {Wording} leftIn
 */

/** Whoever sent the link to this deal. @type {Rival} */
export const SENDER = {
  beatenBy: (cards) =>
    ngettext("Beat the sender by %(count)s card", "Beat the sender by %(count)s cards", cards),
  // Translators: The player left as many cards as the sender, and was quicker.
  beatenOnTime: gettext("Beat the sender on time"),
  matched: gettext("Matched the sender"),
  won: gettext("The sender won"),
  wonIn: (theirs) => gettext("The sender won in %(time)s", theirs),
  left: (theirs) => gettext("The sender left %(cards)s", theirs),
  leftIn: (theirs) => gettext("The sender left %(cards)s in %(time)s", theirs),
};

/** @type {Rival} */
export const EXPERT = {
  beatenBy: (cards) =>
    ngettext("Beat the expert by %(count)s card", "Beat the expert by %(count)s cards", cards),
  // Translators: The player left as many cards as the expert, and was quicker.
  beatenOnTime: gettext("Beat the expert on time"),
  matched: gettext("Matched the expert"),
  won: gettext("The expert won"),
  wonIn: (theirs) => gettext("The expert won in %(time)s", theirs),
  left: (theirs) => gettext("The expert left %(cards)s", theirs),
  leftIn: (theirs) => gettext("The expert left %(cards)s in %(time)s", theirs),
};
