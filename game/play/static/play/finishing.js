// Finish, which asks first, and Review, which may have to finish the game.

/** @import { State } from "./messages.js" */

import { byId } from "./elements.js";
import { enable } from "./labels.js";

/**
 * @param {() => void} finish
 * @returns {(state: State) => void} To be told of each state.
 */
export function offerFinish(finish) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("finish-dialog"));
  /** @type {State | null} */
  let latest = null;
  let thenReview = false;

  byId("finish").addEventListener("click", () => {
    thenReview = false;
    if (latest?.round && latest.status === "stuck")
      finish(); // the round is ending anyway
    else if (latest && latest.status !== "closed") dialog.showModal();
  });
  byId("review").addEventListener("click", (event) => {
    if (latest?.status !== "stuck" || latest.best?.cards_left === 4) return;
    event.preventDefault(); // a game that can still be improved has no review yet
    thenReview = true;
    dialog.showModal();
  });
  dialog.addEventListener("submit", (event) => {
    if (event.submitter?.getAttribute("value") === "finish") finish();
  });

  return (state) => {
    latest = state;
    enable("finish", state.status !== "closed");
    if (!thenReview || state.status !== "closed" || dialog.returnValue !== "finish") return;
    thenReview = false;
    byId("review").click();
  };
}
