// The whole game by keyboard. templates/play/keys.html lists the keys for players.

/** @import { Tap } from "./taps.js" */

import { byId, columnElements, isOn } from "./elements.js";

/** Keys that press a button, if the page has it. @type {Record<string, string>} */
const BUTTONS = { f: "finish", g: "discards", h: "hint", r: "read-table", "?": "help" };

/** @param {(tap: Tap) => void} tapped */
export function listenToKeys(tapped) {
  addEventListener("keydown", (event) => {
    if (event.altKey || document.querySelector("dialog[open]")) return;
    const key = nameOf(event);
    const focused = columnElements.findIndex((column) => column.contains(document.activeElement));
    const isLetter = key.length === 1 && !event.ctrlKey && !event.metaKey;
    if (isLetter && focused < 0 && isOn("noShortcuts")) return;

    if (event.repeat && !key.startsWith("arrow")) {
      // A held key must not play card after card, not even by pressing a button.
      if (key === "enter") event.preventDefault();
      return;
    }
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" || event.shiftKey) return;
      tapped({ action: "u" });
    } else if (/^[1-4]$/.test(key)) tapped({ column: Number(key) - 1, hold: event.shiftKey });
    else if (key === "m" && focused >= 0) tapped({ column: focused, hold: true });
    else if (key === "d" || key === "u") tapped({ action: key });
    else if (key === "escape") tapped({});
    else if (key === "arrowleft") focusColumn(Math.max(focused, 0) + 3);
    else if (key === "arrowright") focusColumn(focused + 1);
    else if (key in BUTTONS) document.getElementById(BUTTONS[key])?.click();
    else return;
    if (key === "?") byId("keys-title").scrollIntoView();
    event.preventDefault();
  });
}

/**
 * A Latin letter goes by what it types, so Dvorak's D is D. A key that types another script, or
 * feeds an input method, goes by its place: such keyboards have QWERTY's letters printed there too.
 * @param {KeyboardEvent} event
 */
function nameOf({ key, code, shiftKey }) {
  // Always by place, since Shift and the layout change what a digit's key types.
  if (/^Digit[1-4]$/.test(code)) return code.slice(-1);
  if (key === "Process" || /[^\p{ASCII}\p{Script=Latin}]/u.test(key)) {
    if (code.startsWith("Key")) return code.slice(-1).toLowerCase();
    if (code === "Slash" && shiftKey) return "?";
  }
  return key.toLowerCase();
}

/** @param {number} index It wraps round. */
function focusColumn(index) {
  /** @type {HTMLElement} */ (columnElements[index % 4].lastElementChild).focus();
}
