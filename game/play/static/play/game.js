// The game as the player has left it: the server's last state, plus the actions on their way.

/** @import { Outcome, State, Table } from "./messages.js" */

import { Connection } from "./connection.js";
import { cameTrue, forecast, tableOf } from "./forecast.js";
import { Outbox } from "./outbox.js";

/**
 * @typedef {object} Listener
 * @property {(state: State, previous: State | null, overtaken: string[]) => void} confirmed
 *   `overtaken` is the actions that were dropped because the game ended before them.
 * @property {(state: State) => void} overruled This state, which the page didn't ask for, has made
 *   it drop its unanswered actions.
 * @property {(outcome: Outcome) => void} result
 * @property {(reason: string) => void} refused
 * @property {() => void} slow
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
  /** Whether the next state is the first of a sitting, and so may have actions waiting for it. */
  #isResuming = true;
  #outbox;
  #connection;

  /**
   * @param {string} path
   * @param {Listener} listener
   */
  constructor(path, listener) {
    this.#outbox = new Outbox(path);
    this.#connection = new Connection(path, {
      state: (state) => {
        const previous = this.state;
        if (this.#isResuming) this.#resume();
        const isOverruled = this.#overrules(state);
        // A tab that opened during an outage takes over this one's actions, and may have played them.
        const meant = this.#confirmed && this.#pending.reduce(forecast, this.#confirmed);
        if (isOverruled) this.#pending = [];
        const overtaken = this.#confirm(state);
        this.#update();
        listener.confirmed(state, previous, overtaken);
        if (isOverruled && !(meant && cameTrue(meant, state))) listener.overruled(state);
      },
      refused: (reason) => {
        // If the refusal is a surprise, the later actions were meant for another table.
        const surprise = this.#confirmed?.legal?.includes(this.#pending[0]);
        this.#pending = surprise ? [] : this.#pending.slice(1);
        this.#update();
        listener.refused(reason);
      },
      result: listener.result,
      slow: listener.slow,
      trouble: (text, final) => {
        // They stay in the outbox, since a reload or a sign-in may yet get them through.
        if (final) [this.#pending, this.#isResuming] = [[], true];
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

  #resume() {
    this.#isResuming = false;
    const left = this.#outbox.take();
    if (!left) return;
    [this.state, this.#pending] = [left.state, left.actions];
    this.#confirmed = tableOf(left.state, null);
  }

  /**
   * A new state that isn't the answer to our own action comes from another tab, or from closing.
   * @param {State} state
   */
  #overrules({ version, last }) {
    const steps = version - (this.state?.version ?? Number.NaN);
    return !this.isSettled && steps !== 0 && !(steps === 1 && last === this.#pending[0]);
  }

  /** @param {State} state */
  #confirm(state) {
    const [steps, last] = [state.version - (this.state?.version ?? Number.NaN), this.#confirmed];
    this.state = state;
    if (steps === 0) return [];
    const before = state.last === "u" ? last?.before?.before : last;
    this.#confirmed = tableOf(state, (steps === 1 && before) || null);

    this.#pending = this.#pending.slice(1);
    if (state.status === "playing") return [];
    if (state.status === "closed" || !last) return this.#pending.splice(0);
    return this.#pending.splice(0, countOvertaken(forecast(last, state.last ?? ""), this.#pending));
  }

  #update() {
    if (!this.state || !this.#confirmed) return;
    if (!this.#isResuming) this.#outbox.keep({ state: this.state, actions: this.#pending });
    this.table = this.#pending.reduce(forecast, this.#confirmed);
    if (this.isSettled) for (const resolve of this.#onceSettled.splice(0)) resolve();
    else if (this.#connection.ready) this.#connection.send(this.#pending[0]);
  }
}

/**
 * How many actions an ending has made pointless: those before Finish, or before an Undo that
 * reaches back past the ending.
 * @param {Table} table As it was forecast, when nobody knew that it ended the game.
 * @param {string[]} actions
 */
function countOvertaken(table, actions) {
  let depth = 0;
  for (const [index, action] of actions.entries()) {
    if (action === "finish" || (action === "u" && depth === 0)) return index;
    const next = forecast(table, action);
    if (next !== table) depth += action === "u" ? -1 : 1;
    table = next;
  }
  return actions.length;
}
