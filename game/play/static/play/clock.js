// Shows the server's clock, running on from the last state received.

/** @import { State } from "./messages.js" */

import { byId, setText } from "./elements.js";

const face = byId("clock");
let ticking = 0;

/**
 * A time like 2:07 or 1:02:07.
 * @param {number} ms
 */
function wholeSeconds(ms) {
  const seconds = Math.floor(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  /** @type {(count: number) => string} */
  const two = (count) => String(count).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

/**
 * A result's time, like 2:07.4, cut off as the board cuts it.
 * @param {number} ms
 */
export function formatTime(ms) {
  return `${wholeSeconds(ms)}.${Math.floor(ms / 100) % 10}`;
}

/** @param {State} state */
export function setClock(state) {
  clearInterval(ticking);
  if (state.status === "won" || state.status === "closed") {
    setText(
      face,
      wholeSeconds(state.status === "closed" && state.best ? state.best.at_ms : state.at_ms),
    );
    return;
  }
  // Not performance.now(), which stands still while a phone sleeps.
  const zero = Date.now() - state.clock_ms;
  const tick = () => setText(face, wholeSeconds(Math.max(state.clock_ms, Date.now() - zero)));
  tick();
  ticking = setInterval(tick, 200);
}
