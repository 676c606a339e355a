// Words for what the feeds send as codes, since one feed serves visitors of every language.

/** @import { Choice, Named } from "./race.js" */

import { gettext, ngettext, pgettext } from "../site/i18n.js";

/** @type {Record<string, string>} */
const PRINTED = { T: "10", C: "♣", D: "♦", H: "♥", S: "♠" };

/**
 * One of the server's bots in the page's language. Any other player's name is their own.
 * @param {Named} player
 */
export function nameOf({ name, bot_kind, bot_number }) {
  if (!bot_kind) return name;
  const kind = {
    novice: gettext("Novice bot"),
    casual: gettext("Casual bot"),
    expert: gettext("Expert bot"),
  }[bot_kind];
  return Number(bot_number) > 1 ? `${kind} ${bot_number}` : kind;
}

/**
 * For a tile, where a second bot's number is what would be cut off.
 * @param {Named} player
 */
export function shortNameOf(player) {
  const { bot_kind, bot_number } = player;
  if (!bot_kind || Number(bot_number) < 2) return nameOf(player);
  const values = { number: Number(bot_number) };
  return {
    novice: pgettext("a bot's short name", "Novice %(number)s", values),
    casual: pgettext("a bot's short name", "Casual %(number)s", values),
    expert: pgettext("a bot's short name", "Expert %(number)s", values),
  }[bot_kind];
}

/**
 * What a player did in a round. A recap that was stored without its parts has only its English.
 * @param {Choice} choice
 */
export function wordChoice({ text, moved, discards }) {
  if (!moved || typeof discards !== "number") return text;
  const cards = moved.join(" ").replace(/[TCDHS]/g, (letter) => PRINTED[letter]);
  if (!cards && !discards) return gettext("No discard");
  if (!cards) return ngettext("%(count)s discard", "%(count)s discards", discards);
  // Translators: What a player did in a round. The cards are like "A♠ 10♦".
  if (!discards) return gettext("Moved %(cards)s, no discard", { cards });
  return ngettext(
    "Moved %(cards)s, %(count)s discard",
    "Moved %(cards)s, %(count)s discards",
    discards,
    { cards },
  );
}
