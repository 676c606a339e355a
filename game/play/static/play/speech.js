// What a screen reader is told as the game goes on.

/** @import { State } from "./messages.js" */

import { gettext, ngettext, pgettext } from "../site/i18n.js";
import { cardName } from "./card-face.js";
import { byId } from "./elements.js";

/**
 * Say what the last action did, and what shows now.
 * @param {State} state
 * @param {State | null} previous
 */
export function announce(state, previous) {
  if (state.round?.ready) return; // the table's message says so
  const [kind, source, target] = state.last ?? "";
  const tops = state.columns.map((cards) =>
    cards.length ? cardName(cards[cards.length - 1]) : pgettext("a column", "empty"),
  );
  const [moved, discarded] = [tops[Number(target) - 1], cardName(state.discard ?? "")];
  /** @type {Record<string, string>} */
  const deeds = {
    d: state.round
      ? gettext("Round %(number)s.", { number: state.round.number })
      : ngettext("Dealt, %(count)s left.", "Dealt, %(count)s left.", state.stock / 4),
    // Translators: The name is a card's, without an article.
    m: gettext("Moved %(name)s from column %(source)s to %(target)s.", {
      name: moved,
      source,
      target,
    }),
    u: previous?.round?.ready ? gettext("Not ready.") : gettext("Undone."),
    // Translators: The name is a card's, without an article.
    x: gettext("Discarded %(name)s.", { name: discarded }),
  };
  const onTop = gettext("On top: %(names)s.", { names: tops.join(", ") });
  // An ending has its own words, and auto-finish has moved the cards that these would name.
  if (state.status === "playing") speak(`${deeds[kind] ?? ""} ${onTop}`);
}

/**
 * @param {State} state
 * @param {string[]} more
 */
export function readTable(state, more) {
  const columns = state.columns.map((cards, index) => {
    const column = index + 1;
    if (!cards.length) return gettext("Column %(column)s: empty.", { column });
    const names = cards.map(cardName).reduce(
      // Translators: Reads out a column from its top card down.
      (lower, upper) => gettext("%(upper)s, over %(lower)s", { upper, lower }),
    );
    return gettext("Column %(column)s: %(names)s.", { column, names });
  });
  const deals = ngettext("%(count)s deal left.", "%(count)s deals left.", state.stock / 4);
  speak([...columns, deals, ...more].join(" "));
}

/**
 * A new element each time, so that the same words twice running are spoken twice.
 * @param {string} text
 */
export function speak(text) {
  const line = document.createElement("span");
  line.textContent = text.trim();
  byId("spoken").replaceChildren(line);
}
