// The game as the player has left it: the server's last state, plus the actions on their way.

/** @import { Standing, State, Table } from "./messages.js" */

import { Connection } from "./connection.js";
import { forecast, tableOf } from "./forecast.js";

/**
 * @typedef {object} Listener
 * @property {(state: State, previous: State | null, overtaken: string[]) => void} confirmed
 *   `overtaken` is the actions that were dropped because the game ended before them.
 * @property {(standing: Standing) => void} result
 * @property {(reason: string) => void} refused
 * @property {(trouble: string, final: boolean) => void} trouble
 */

export class Game {
  /** @type {State | null} */
  state = null;
  /** What to show: the state with a forecast of each pending action. @type {Table | null} */
  table = null;
  /** @type {Table | null} */
  #confirmed = null;
  /** Only the first has been sent. @type {string[]} */
  #pending = [];
  /** @type {(() => void)[]} */
  #onceSettled = [];
  #connection;

  /**
   * @param {string} path
   * @param {Listener} listener
   */
  constructor(path, listener) {
    this.#connection = new Connection(path, {
      state: (state) => {
        const previous = this.state;
        const overtaken = this.#confirm(state);
        this.#update();
        listener.confirmed(state, previous, overtaken);
      },
      refused: (reason) => {
        // If the refusal is a surprise, the later actions were meant for another table.
        const surprise = this.#confirmed?.legal?.includes(this.#pending[0]);
        this.#pending = surprise ? [] : this.#pending.slice(1);
        this.#update();
        listener.refused(reason);
      },
      result: listener.result,
      trouble: (text, final) => {
        if (final) this.#pending = [];
        this.#update();
        listener.trouble(text, final);
      },
    });
  }

  get isSettled() {
    return !this.#pending.length;
  }

  /** @returns {Promise<void>} Resolves once the server has answered every action. */
  settled() {
    return new Promise((resolve) => (this.isSettled ? resolve() : this.#onceSettled.push(resolve)));
  }

  /** @param {string} action An action in notation, or "finish". */
  play(action) {
    this.#pending.push(action);
    this.#update();
  }

  /** @param {State} state */
  #confirm(state) {
    const [steps, last] = [state.version - (this.state?.version ?? Number.NaN), this.#confirmed];
    this.state = state;
    if (steps === 0) return [];
    const before = state.last === "u" ? last?.before?.before : last;
    this.#confirmed = tableOf(state, (steps === 1 && before) || null);

    // Anything but the answer to our own action comes from another tab, and overrules the rest.
    const ours = steps === 1 && state.last === this.#pending[0];
    this.#pending = ours ? this.#pending.slice(1) : [];
    const goesOn = state.status === "playing" || ["u", "finish"].includes(this.#pending[0]);
    return goesOn && state.status !== "closed" ? [] : this.#pending.splice(0);
  }

  #update() {
    if (!this.#confirmed) return;
    this.table = this.#pending.reduce(forecast, this.#confirmed);
    if (this.isSettled) for (const resolve of this.#onceSettled.splice(0)) resolve();
    else if (this.#connection.ready) this.#connection.send(this.#pending[0]);
  }
}
