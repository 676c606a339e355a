// What can be played, and what a screen reader says of it.

/** @import { State } from "./messages.js" */

import { cardName } from "./card-face.js";
import { byId, setText } from "./elements.js";

const columns = [...byId("columns").children];

/**
 * @param {State} state
 * @param {number | undefined} selected
 */
export function label(state, selected) {
  columns.forEach((column, index) => {
    const [slot, ...cards] = column.querySelectorAll("button");
    const isTarget = selected !== undefined && state.legal.includes(`m${selected + 1}${index + 1}`);
    slot.disabled = cards.length > 0;
    slot.setAttribute("aria-hidden", String(slot.disabled));
    slot.classList.toggle("target", isTarget);
    mark(slot, selected === index && !slot.disabled);
    cards.forEach((card, height) => {
      const isTop = height === cards.length - 1;
      const place = `${isTop ? "top of" : "covered in"} column ${index + 1}`;
      card.setAttribute("aria-label", `${cardName(card.dataset.card ?? "")}, ${place}`);
      card.tabIndex = isTop ? 0 : -1;
      mark(card, isTop && selected === index);
    });
  });

  const deals = state.stock / 4;
  byId("stock").setAttribute("aria-label", `Deal, ${deals} left`);
  byId("stock").classList.toggle("spent", deals === 0);
  setText(byId("deals-left"), `${deals} left`);
  setText(byId("cards-left"), String(state.cards_left));
  enable("stock", state.legal.includes("d"));
  enable("undo", state.legal.includes("u"));
  enable("finish", state.status !== "closed");
}

/**
 * Run `change`, and if that takes the focused card away, focus what is now on top there.
 * @param {() => void} change
 */
export function keepingFocus(change) {
  const column = columns.find((each) => each.contains(document.activeElement));
  change();
  const top = column?.lastElementChild;
  if (top instanceof HTMLElement) top.focus({ preventScroll: true });
}

/**
 * Say what the last action did.
 * @param {State} state
 */
export function announce(state) {
  const tops = state.columns.map((cards) => {
    const top = cards.at(-1);
    return top ? cardName(top) : "empty";
  });
  /** @type {Record<string, string>} */
  const verbs = {
    d: "Dealt.",
    m: "Moved.",
    u: "Undone.",
    x: state.discard ? `Discarded ${cardName(state.discard)}.` : "",
  };
  setText(byId("spoken"), `${verbs[state.last?.[0] ?? ""] ?? ""} On top: ${tops.join(", ")}.`);
}

/**
 * @param {Element} element
 * @param {boolean} selected
 */
function mark(element, selected) {
  if (selected) element.setAttribute("aria-pressed", "true");
  else element.removeAttribute("aria-pressed");
}

/**
 * Not `disabled`, which would drop the focus.
 * @param {string} id
 * @param {boolean} enabled
 */
export function enable(id, enabled) {
  byId(id).setAttribute("aria-disabled", String(!enabled));
}
