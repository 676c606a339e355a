// Shows the server's clock, running on from the last state received.

/** @import { State } from "./messages.js" */

import { byId, setText } from "./elements.js";
import { wholeSeconds } from "./times.js";

const face = byId("clock");
let ticking = 0;

let read = () => 0;

/** The game's clock now. */
export const clockMs = () => read();

/** @param {State} state */
export function setClock(state) {
  clearInterval(ticking);
  // Not performance.now(), which stands still while a phone sleeps.
  const zero = Date.now() - state.clock_ms;
  const isOver = state.status === "won" || state.status === "closed";
  const isRunning = !isOver && (!state.round || (state.round.open && !state.round.ready));
  const endedAt = state.status === "closed" && state.best ? state.best.at_ms : state.at_ms;
  const stoppedAt = isOver ? endedAt : state.clock_ms;
  read = () => (isRunning ? Math.max(state.clock_ms, Date.now() - zero) : stoppedAt);
  const tick = () => setText(face, wholeSeconds(clockMs()));
  tick();
  if (isRunning) ticking = setInterval(tick, 200);
}
