// Shows the server's clock, running on from the last state received.

/** @import { State } from "./messages.js" */

import { byId, setText } from "./elements.js";
import { wholeSeconds } from "./times.js";

const face = byId("clock");
let ticking = 0;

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
