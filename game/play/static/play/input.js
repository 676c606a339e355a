// Turns clicks, touches and keys into taps.

/** @import { Tap } from "./taps.js" */

import { byId } from "./elements.js";
import { isStuck, reviewOnceFinished } from "./ending.js";

const DOUBLE_TAP_MS = 220;

/**
 * @param {(tap: Tap) => void} tapped
 * @param {() => boolean} hasSelection
 */
export function listen(tapped, hasSelection) {
  let lastClick = 0;

  /**
   * Whether this is the second half of an accidental double tap, which would deal twice
   * or play the card beneath. Tapping a selected card again is meant.
   * @param {MouseEvent} event
   */
  function isBounce(event) {
    const bounce = event.detail > 1 && event.timeStamp - lastClick < DOUBLE_TAP_MS;
    if (bounce && !hasSelection()) return true;
    lastClick = event.timeStamp;
    return false;
  }

  [...byId("columns").children].forEach((element, column) => {
    /** @type {HTMLElement} */ (element).addEventListener("click", (event) => {
      const button = /** @type {Element} */ (event.target).closest("button");
      if (!button) tapped({});
      else if (!isBounce(event)) tapped(button.dataset.card ? { card: button.dataset.card } : { column });
    });
  });
  byId("stock").addEventListener("click", (event) => isBounce(event) || tapped({ action: "d" }));
  byId("undo").addEventListener("click", () => tapped({ action: "u" }));

  const help = /** @type {HTMLDialogElement} */ (byId("help-dialog"));
  const finish = /** @type {HTMLDialogElement} */ (byId("finish-dialog"));
  byId("help").addEventListener("click", () => help.showModal());
  help.addEventListener("click", (event) => {
    const box = help.getBoundingClientRect();
    const [x, y] = [event.clientX, event.clientY];
    const outside = x < box.left || x > box.right || y < box.top || y > box.bottom;
    if (event.target === help && outside) help.close();
  });
  byId("finish").addEventListener("click", () => {
    reviewOnceFinished(false);
    if (byId("finish").getAttribute("aria-disabled") !== "true") finish.showModal();
  });
  byId("review").addEventListener("click", (event) => {
    if (!isStuck()) return;
    event.preventDefault(); // a game that can still be undone has no review yet
    reviewOnceFinished(true);
    finish.showModal();
  });
  finish.addEventListener("submit", (event) => {
    if (event.submitter?.getAttribute("value") === "finish") tapped({ action: "finish" });
  });

  addEventListener("keydown", (event) => {
    const held = event.altKey || event.ctrlKey || event.metaKey || event.repeat;
    if (held || document.querySelector("dialog[open]")) return;
    const key = event.key.toLowerCase();
    if (/^[1-4]$/.test(key)) tapped({ column: Number(key) - 1 });
    else if (key === "escape") tapped({});
    else if (key === "d" || key === "u") tapped({ action: key });
    else if (key === "h") document.getElementById("hint")?.click();
  });
}
