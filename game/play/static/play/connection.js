// The game socket. Each action is sent at once, chained to any that are still unanswered: if one
// fails, the server skips the rest. Sending those again is safe, because each names its version.

/** @import { Message, Outcome, State } from "./messages.js" */

import { socketUrl } from "../site/addresses.js";
import { gettext } from "../site/i18n.js";
import { onReturn } from "../site/returning.js";

/**
 * @typedef {object} Listener
 * @property {(state: State) => void} state
 * @property {(outcome: Outcome) => void} result
 * @property {(reason: string, isLate: boolean) => void} refused It is late if its round has closed.
 * @property {() => void} ready The actions that couldn't be saved may be sent again.
 * @property {() => void} slow An answer is overdue, though the socket may yet bring it.
 * @property {(trouble: string, final: boolean) => void} trouble Play can't go on until the next
 *   state, and if it is final, waiting won't bring one.
 */

/** @typedef {{ action: string, version: number, chained: boolean }} Sent */

/** Well within the burst that the server allows. */
const MOST_IN_FLIGHT = 16;
const SLOW_MS = 1000;
const PATIENCE_MS = 6000;
const RESEND_MS = 1000;
const LONGEST_WAIT_MS = 4000;

const SIGNED_OUT = 4401;
/** Signing in replaces the session, and its cookie may be a moment behind the socket's close. */
const TRIES_WHEN_SIGNED_OUT = 3;
export const SIGNED_OUT_TEXT = gettext("You have been signed out, so this game can’t go on.");

/** Closes after which reconnecting would do no good. @type {Record<number, string>} */
const FINAL_CLOSES = {
  4404: gettext("This game no longer exists, or isn’t yours."),
  4409: gettext("This game is open in too many places. Reload to play it here."),
  4422: gettext("This game’s record is damaged, so it can’t go on."),
};

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** The unanswered actions that the server may yet apply. @type {Sent[]} */
  #inFlight = [];
  #version = 0;
  /** Whether actions may be sent: a state has come, and no request to wait since. */
  #live = false;
  /** Whether the next state is the one that follows a `stale` error. */
  #wasStale = false;
  #givenUp = false;
  #failures = 0;
  #timer = 0;
  #url;
  #listener;

  /**
   * @param {string} path
   * @param {Listener} listener
   */
  constructor(path, listener) {
    this.#url = socketUrl(`${path}?explain=1`);
    this.#listener = listener;
    this.#open();
    onReturn(() => this.#givenUp || this.#open());
  }

  /**
   * Send those that aren't on their way already.
   * @param {string[]} actions In notation, or "finish". The first is for the latest state.
   */
  send(actions) {
    if (!this.#live) return;
    for (const action of actions.slice(this.#inFlight.length, MOST_IN_FLIGHT)) {
      const ahead = this.#inFlight.length;
      const [version, chained] = [this.#version + ahead, ahead > 0];
      const what = action === "finish" ? { type: action } : { type: "move", move: action };
      this.#socket?.send(JSON.stringify({ ...what, version, chained }));
      this.#inFlight.push({ action, version, chained });
      if (!ahead) this.#awaitAnswer();
    }
  }

  #awaitAnswer() {
    // A phone's connection often dies without closing. Silence is the only sign.
    this.#after(SLOW_MS, () => {
      this.#listener.slow();
      this.#after(PATIENCE_MS - SLOW_MS, () => this.#lost(0));
    });
  }

  #open() {
    this.#drop();
    const socket = new WebSocket(this.#url);
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = (event) => this.#lost(event.code);
    this.#socket = socket;
    this.#after(2 * PATIENCE_MS, () => this.#lost(0));
  }

  #drop() {
    this.#live = false;
    this.#forgetInFlight();
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /** @param {number} code */
  #lost(code) {
    this.#drop();
    // The player may sign in in another tab, so coming back to this one tries again.
    if (code === SIGNED_OUT && this.#failures >= TRIES_WHEN_SIGNED_OUT)
      return this.#listener.trouble(SIGNED_OUT_TEXT, true);
    const trying =
      this.#failures > 4
        ? gettext("Reconnecting… If this goes on, reload the page.")
        : gettext("Reconnecting…");
    this.#givenUp = code in FINAL_CLOSES;
    this.#listener.trouble(FINAL_CLOSES[code] ?? trying, this.#givenUp);
    if (this.#givenUp) return;
    const wait = Math.min(LONGEST_WAIT_MS, 250 * 2 ** this.#failures++);
    this.#after(wait * (0.5 + Math.random() / 2), () => this.#open());
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "state") this.#receiveState(message);
    else if (message.type === "result") this.#listener.result(message);
    else if (message.type === "error") this.#receiveError(message.code, message.message);
  }

  /** @param {State} state */
  #receiveState(state) {
    if (state.status === "waiting") return; // for a race to start. The cards will follow.
    const [first] = this.#inFlight;
    if (!first) this.#forgetInFlight();
    else if (state.version === first.version) {
      // The stale action had seemed answered, because another socket played the very same one.
      if (this.#wasStale && first.chained) this.#forgetInFlight();
    } else if (!this.#wasStale && carriesOn(first, state) && this.#inFlight.length > 1) {
      this.#inFlight.shift();
      this.#awaitAnswer();
    } else this.#forgetInFlight();

    this.#version = state.version;
    this.#live = true;
    this.#wasStale = false;
    this.#failures = 0;
    this.#listener.state(state);
  }

  /**
   * @param {string} code
   * @param {string} reason
   */
  #receiveError(code, reason) {
    if (code === "stale") this.#wasStale = true;
    // Whatever broke a chain was answered first, so what it skipped is already forgotten.
    if (code === "stale" || code === "skipped" || !this.#inFlight.length) return;
    this.#forgetInFlight();
    if (code !== "unavailable" && code !== "rate_limited")
      return this.#listener.refused(reason, code === "round_closed");
    this.#live = false;
    this.#listener.trouble(gettext("Saving…"), false);
    this.#after(RESEND_MS, () => {
      this.#live = true;
      this.#listener.ready();
    });
  }

  #forgetInFlight() {
    this.#inFlight = [];
    clearTimeout(this.#timer);
  }

  /**
   * @param {number} delay
   * @param {() => void} then
   */
  #after(delay, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, delay);
  }
}

/**
 * Whether the state is what the action led to, and an action chained to that one can follow.
 * @param {Sent} sent
 * @param {State} state
 */
function carriesOn({ action, version }, state) {
  return state.version === version + 1 && state.last === action && state.status === "playing";
}
