// The game's states, for a script beside the table. It may load after the first has come.

/** @import { State } from "./messages.js" */

/** @type {((state: State) => void)[]} */
const listeners = [];
/** @type {State | null} */
let latest = null;

/** @param {(state: State) => void} listener */
export function onState(listener) {
  listeners.push(listener);
  if (latest) listener(latest);
}

/** @param {State} state */
export function publishState(state) {
  latest = state;
  for (const listener of listeners) listener(state);
}
