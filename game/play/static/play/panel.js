// The panel that comes up when play stops: showing, folding and hiding it.

import { byId } from "./elements.js";
import { speak } from "./speech.js";

const ARRIVING_MS = 400;

// Tall columns shrink to fit above the panel.
new ResizeObserver(() => {
  byId("table").style.setProperty("--panel", `${byId("ending").offsetHeight}px`);
}).observe(byId("ending"));

// Folded, the panel leaves room to study tall columns.
byId("fold").addEventListener("click", () => fold(!byId("ending").classList.contains("folded")));

/** @param {boolean} folded */
function fold(folded) {
  byId("ending").classList.toggle("folded", folded);
  byId("fold").setAttribute("aria-expanded", String(!folded));
}

/**
 * @param {boolean} isShown
 * @param {boolean} isWon
 */
export function showPanel(isShown, isWon) {
  const hadFocus = byId("ending").contains(document.activeElement);
  byId("ending").hidden = !isShown;
  byId("table").classList.toggle("ended", isShown);
  byId("table").classList.toggle("won", isWon);
  if (!isShown && hadFocus) byId("undo").focus();
}

/**
 * Call attention to a panel that has just come up.
 * @param {string} text For a screen reader.
 * @param {number} ms How long it ignores taps.
 */
export function announcePanel(text, ms = ARRIVING_MS) {
  fold(false);
  // It may come up under a finger that is about to tap again.
  byId("ending").classList.add("arriving");
  setTimeout(() => byId("ending").classList.remove("arriving"), ms);
  byId("ending").focus();
  speak(text);
}

/** Make one button the obvious next thing. @param {string} id */
export function leadWith(id) {
  for (const button of byId("ways").querySelectorAll(".button")) {
    button.classList.toggle("primary", button.id === id);
  }
}
