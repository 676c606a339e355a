// The game socket: one action in flight at a time, kept until the server has answered it.
// Sending it again after a break is safe, because it names the version it was meant for.

/** @import { Message, Outcome, State } from "./messages.js" */

import { onReturn } from "../site/returning.js";

/**
 * @typedef {object} Listener
 * @property {(state: State) => void} state
 * @property {(outcome: Outcome) => void} result
 * @property {(reason: string) => void} refused
 * @property {() => void} slow An answer is overdue, though the socket may yet bring it.
 * @property {(trouble: string, final: boolean) => void} trouble Play can't go on until the next
 *   state, and if it is final, waiting won't bring one.
 */

const SLOW_MS = 1000;
const PATIENCE_MS = 6000;
const RESEND_MS = 1000;
const LONGEST_WAIT_MS = 4000;

const SIGNED_OUT = 4401;
/** Signing in replaces the session, and its cookie may be a moment behind the socket's close. */
const TRIES_WHEN_SIGNED_OUT = 3;
export const SIGNED_OUT_TEXT = "You have been signed out, so this game can’t go on.";

/** Closes after which reconnecting would do no good. @type {Record<number, string>} */
const FINAL_CLOSES = {
  4404: "This game no longer exists, or isn’t yours.",
  4409: "This game is open in too many places. Reload to play it here.",
  4422: "This game’s record is damaged, so it can’t go on.",
};

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {{ type: string, move?: string, version: number } | null} */
  #unanswered = null;
  #version = 0;
  #live = false;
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
    this.#url = `${location.origin.replace(/^http/, "ws")}${path}?explain=1`;
    this.#listener = listener;
    this.#open();
    onReturn(() => this.#givenUp || this.#open());
  }

  get ready() {
    return this.#live && !this.#unanswered;
  }

  /** @param {string} action An action in notation, or "finish". */
  send(action) {
    const version = this.#version;
    this.#unanswered =
      action === "finish" ? { type: action, version } : { type: "move", move: action, version };
    this.#transmit();
  }

  #transmit() {
    this.#socket?.send(JSON.stringify(this.#unanswered));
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
    clearTimeout(this.#timer);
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
    const advice = this.#failures > 4 ? " If this goes on, reload the page." : "";
    this.#givenUp = code in FINAL_CLOSES;
    this.#listener.trouble(FINAL_CLOSES[code] ?? `Reconnecting…${advice}`, this.#givenUp);
    if (this.#givenUp) return;
    const wait = Math.min(LONGEST_WAIT_MS, 250 * 2 ** this.#failures++);
    this.#after(wait * (0.5 + Math.random() / 2), () => this.#open());
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "state") {
      if (message.status === "waiting") return; // for a race to start. The cards will follow.
      const resend = !this.#live && this.#unanswered?.version === message.version;
      this.#version = message.version;
      this.#live = true;
      this.#failures = 0;
      if (resend) this.#transmit();
      else this.#settle();
      this.#listener.state(message);
    } else if (message.type === "result") {
      this.#listener.result(message);
    } else if (message.type === "error") {
      if (["unavailable", "rate_limited"].includes(message.code)) {
        if (!this.#unanswered) return;
        this.#listener.trouble("Saving…", false);
        this.#after(RESEND_MS, () => this.#transmit());
      } else if (message.code !== "stale") {
        // A stale action needs nothing: the state that follows settles it.
        this.#settle();
        this.#listener.refused(message.message);
      }
    }
  }

  #settle() {
    this.#unanswered = null;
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
