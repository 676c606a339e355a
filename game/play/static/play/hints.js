// Pointing out an action on the table.

/** @import { Hint, State } from "./messages.js" */

import { gettext, pgettext } from "../site/i18n.js";
import { cardAsObject } from "./card-face.js";
import { byId } from "./elements.js";
import { say } from "./table.js";

/**
 * @param {Hint} hint
 * @param {State} about
 */
export function showHint({ move, reason }, about) {
  const [source, target] = [...move.slice(1)].map((digit) => Number(digit) - 1);
  const columns = byId("columns").children;
  if (move === "d") {
    point(byId("stock"), pgettext("hint's label on the table", "Deal"));
    return say(gettext("Deal. %(reason)s", { reason }));
  }
  const card = cardAsObject(about.columns[source].at(-1) ?? "");
  point(
    columns[source].lastElementChild,
    move[0] === "x"
      ? pgettext("hint's label on the table", "Discard")
      : pgettext("hint's label on the table", "Move"),
  );
  if (move[0] === "x") return say(gettext("Discard %(card)s. %(reason)s", { card, reason }));
  point(columns[target].firstElementChild, pgettext("hint's label on the table", "Here"));
  say(
    gettext("Move %(card)s to column %(column)s. %(reason)s", {
      card,
      column: target + 1,
      reason,
    }),
  );
}

export function clearHint() {
  for (const each of document.querySelectorAll(".hinted")) each.classList.remove("hinted");
}

/**
 * @param {Element | null} element
 * @param {string} label
 */
function point(element, label) {
  element?.classList.add("hinted");
  element?.setAttribute("data-hint", label);
}
