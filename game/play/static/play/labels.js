// What can be played: the marks that show it, and the names that a screen reader gives it.

/** @import { Table } from "./messages.js" */

import { gettext, ngettext, pgettext } from "../site/i18n.js";
import { cardName } from "./card-face.js";
import { byId, columnElements, setText } from "./elements.js";
import { isFaceDown, takes } from "./forecast.js";

/**
 * @param {Table} table
 * @param {number | undefined} selected
 * @param {string | undefined} dragged
 */
export function label(table, selected, dragged) {
  const legal = table.legal ?? [];
  const carried = table.columns.findIndex((cards) => dragged && cards.at(-1) === dragged);
  const source = carried < 0 ? (selected ?? -1) : carried;

  for (const [index, column] of columnElements.entries()) {
    const [slot, ...cards] = column.querySelectorAll("button");
    slot.disabled = cards.length > 0;
    slot.setAttribute("aria-hidden", String(slot.disabled));
    slot.classList.toggle("target", legal.includes(`m${source + 1}${index + 1}`));
    mark(slot, selected === index && !slot.disabled);

    const canDiscard = legal.includes(`x${index + 1}`);
    // Moving a lone card is legal, but marking it would only be noise.
    const canMove = cards.length > 1 && legal.some((action) => action.startsWith(`m${index + 1}`));
    for (const [height, card] of cards.entries()) {
      const [code, isTop] = [card.dataset.card ?? "", height === cards.length - 1];
      const name = isFaceDown(code) ? gettext("Face-down card") : cardName(code);
      const place = { name, column: index + 1 };
      card.setAttribute(
        "aria-label",
        isTop
          ? gettext("%(name)s, top of column %(column)s", place)
          : gettext("%(name)s, covered in column %(column)s", place),
      );
      card.tabIndex = isTop ? 0 : -1;
      card.classList.toggle("can-discard", isTop && canDiscard);
      card.classList.toggle("can-move", isTop && canMove && !canDiscard);
      card.classList.toggle("target", isTop && takes(code, dragged));
      mark(card, isTop && selected === index);
    }
  }
  byId("discards").classList.toggle("target", legal.includes(`x${carried + 1}`));

  const deals = table.stock / 4;
  const note = stockNote(table, deals);
  // Translators: The button that deals. The note is like "12 left" or "ready?".
  byId("stock").setAttribute("aria-label", gettext("Deal, %(note)s", { note }));
  byId("stock").classList.toggle("ready", table.ready === true);
  byId("stock").style.setProperty("--deals", String(deals));
  byId("stock").classList.toggle("spent", deals === 0);
  setText(byId("deals-left"), note);
  setText(byId("cards-left"), String(table.cards_left));
  if (!table.legal) return; // the buttons would flicker for the length of a round trip
  enable("stock", legal.includes("d"));
  enable("undo", legal.includes("u"));
}

/**
 * @param {Table} table
 * @param {number} deals
 */
function stockNote({ ready }, deals) {
  // Translators: How many deals are left. It is printed on the stock, so 8 letters at most.
  if (ready === undefined || !deals) return ngettext("%(count)s left", "%(count)s left", deals);
  return ready ? pgettext("on the stock", "✓ ready") : pgettext("on the stock", "ready?");
}

/**
 * Run `change`, and if that takes the focused card away, focus what is now on top there.
 * @param {() => void} change
 */
export function keepingFocus(change) {
  const focused = document.activeElement;
  const column = columnElements.find((each) => each.contains(focused));
  const focusVisible = focused?.matches(":focus-visible");
  change();
  const top = column?.lastElementChild;
  const options = { preventScroll: true, focusVisible };
  if (top instanceof HTMLElement && top !== document.activeElement) top.focus(options);
}

/**
 * Not `disabled`, which would drop the focus.
 * @param {string} id
 * @param {boolean} enabled
 */
export function enable(id, enabled) {
  byId(id).setAttribute("aria-disabled", String(!enabled));
}

/**
 * @param {Element} element
 * @param {boolean} selected
 */
function mark(element, selected) {
  if (selected) element.setAttribute("aria-pressed", "true");
  else element.removeAttribute("aria-pressed");
}
