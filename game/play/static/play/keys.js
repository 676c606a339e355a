// The whole game by keyboard. templates/play/keys.html lists the keys for players.

/** @import { Tap } from "./taps.js" */

import { byId, columnElements, isOn } from "./elements.js";

/** Keys that press a button, if the page has it. @type {Record<string, string>} */
const BUTTONS = { f: "finish", g: "discards", h: "hint", r: "read-table", "?": "help" };

/** @param {(tap: Tap) => void} tapped */
export function listenToKeys(tapped) {
  addEventListener("keydown", (event) => {
    if (event.altKey || document.querySelector("dialog[open]")) return;
    const key = event.key.toLowerCase();
    const focused = columnElements.findIndex((column) => column.contains(document.activeElement));
    // By its place, since Shift and the layout change what a digit's key types.
    const digit = /^Digit([1-4])$/.exec(event.code)?.[1] ?? /^[1-4]$/.exec(key)?.[0];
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
    } else if (digit) tapped({ column: Number(digit) - 1, hold: event.shiftKey });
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

/** @param {number} index It wraps round. */
function focusColumn(index) {
  /** @type {HTMLElement} */ (columnElements[index % 4].lastElementChild).focus();
}
