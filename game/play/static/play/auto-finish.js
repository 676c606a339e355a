// Playing out the discards that the server made by itself, one at a time.

/** @import { State } from "./messages.js" */
/** @import { Frame } from "./layout.js" */

import { stillness } from "./elements.js";

const STEP_MS = 170;

let nextStep = 0;

export function stopAutoFinish() {
  clearTimeout(nextStep);
}

/**
 * @param {State} state
 * @param {string[]} gone The cards that the player had already sent on their way.
 * @param {(frame: Frame, step: number) => void} show Called with the table before each discard.
 * @param {() => void} done
 */
export function playAutoFinish(state, gone, show, done) {
  const discards = stillness.matches ? [] : state.auto.filter(({ card }) => !gone.includes(card));
  /** @param {number} step */
  const play = (step) => {
    if (step === discards.length) return done();
    const columns = state.columns.map((cards) => [...cards]);
    for (const { move, card } of discards.slice(step).reverse()) {
      columns[Number(move[1]) - 1].push(card);
    }
    show({ columns, stock: 0, discard: discards[step - 1]?.card ?? null }, step);
    nextStep = setTimeout(play, STEP_MS, step + 1);
  };
  play(0);
}
