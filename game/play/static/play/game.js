// The game as the player has left it: the server's last state, plus the actions on their way.

/** @import { Outcome, State, Table } from "./messages.js" */

import { Connection } from "./connection.js";
import { cameTrue, forecast, tableOf } from "./forecast.js";
import { Outbox } from "./outbox.js";

/**
 * @typedef {object} Listener
 * @property {(state: State, previous: State | null, overtaken: string[]) => void} confirmed
 *   `overtaken` is the actions that were dropped because the game ended before them.
 * @property {(state: State, wasDealt: boolean) => void} overruled This state, which the page didn't
 *   ask for, has made it drop its unanswered actions. In a showdown, the server may have dealt.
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
  /** Unanswered, whether or not they have been sent. @type {string[]} */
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
        const played = this.#countPlayed(state);
        const isOverruled = overrules(state, played, this.#pending);
        // A tab that opened during an outage takes over this one's actions, and may have played them.
        const meant = this.#confirmed && this.#pending.reduce(forecast, this.#confirmed);
        const wasMeant = meant && state.last !== "expire" && cameTrue(meant, state);
        const wasDealt = state.round?.number !== previous?.round?.number;
        if (isOverruled) this.#pending = [];
        const overtaken = this.#confirm(state, isOverruled ? 0 : (played ?? 0));
        this.#update();
        listener.confirmed(state, previous, overtaken);
        if (isOverruled && !wasMeant) listener.overruled(state, wasDealt);
      },
      refused: (reason, isLate) => {
        // If the refusal is a surprise, the later actions were meant for another table.
        const surprise = isLate || this.#confirmed?.legal?.includes(this.#pending[0]);
        this.#pending = surprise ? [] : this.#pending.slice(1);
        this.#update();
        listener.refused(reason);
      },
      result: listener.result,
      ready: () => this.#update(),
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
    this.#confirmed = tableOf(left.state, left.before ?? null);
  }

  /**
   * How many of the pending actions led to a new state. After a break, it can be several.
   * @param {State} state
   * @returns {number | null} Null if they didn't, and so another tab has moved.
   */
  #countPlayed(state) {
    if (!this.state || !this.#confirmed) return null;
    if (state.round?.number !== this.state.round?.number) return null; // the server has dealt
    const isExpired = state.last === "expire";
    let steps = state.version - this.state.version - Number(isExpired);
    if (steps === 0 || state.version === this.state.version) return 0;
    if (steps === 1 && state.last === this.#pending[0]) return 1;

    let table = this.#confirmed;
    for (const [index, action] of this.#pending.entries()) {
      if (!table.legal) break;
      const next = forecast(table, action);
      if (next !== table && --steps === 0) {
        // Where an undo leads is unknown if it reaches back before the page's first state.
        const isAlike = (action === "u" && !next.legal) || cameTrue(next, state);
        return isAlike && (isExpired || state.last === action) ? index + 1 : null;
      }
      table = next;
    }
    return null;
  }

  /**
   * @param {State} state
   * @param {number} played How many of the pending actions led to it.
   */
  #confirm(state, played) {
    const [steps, last] = [state.version - (this.state?.version ?? Number.NaN), this.#confirmed];
    this.state = state;
    // A showdown's round opens and closes without a new version.
    if (steps === 0 && state.round) this.#confirmed = tableOf(state, last?.before ?? null);
    if (steps === 0) return [];
    const actions = played ? this.#pending.splice(0, played) : [state.last ?? ""];
    const expected = last && (played || steps === 1) ? actions.reduce(forecast, last) : null;
    this.#confirmed = tableOf(state, expected?.before ?? null);

    if (state.status === "playing") return [];
    if (state.status === "closed" || !expected) return this.#pending.splice(0);
    return this.#pending.splice(0, countOvertaken(expected, this.#pending));
  }

  #update() {
    if (!this.state || !this.#confirmed) return;
    if (!this.#isResuming) this.#outbox.keep(this.state, this.#confirmed.before, this.#pending);
    this.table = this.#pending.reduce(forecast, this.#confirmed);
    if (this.isSettled) for (const resolve of this.#onceSettled.splice(0)) resolve();
    else this.#connection.send(sendable(this.#confirmed, this.#pending));
  }
}

/**
 * Whether pending actions are lost, because another tab moved or the game closed before them.
 * @param {State} state
 * @param {number | null} played
 * @param {string[]} pending
 */
function overrules(state, played, pending) {
  if (played === null) return pending.length > 0;
  return state.last === "expire" && pending.length > played;
}

/**
 * The actions that needn't wait for an answer: up to the first that will be refused, or whose
 * outcome only the server knows.
 * @param {Table} table
 * @param {string[]} actions
 */
function sendable(table, actions) {
  for (const [index, action] of actions.entries()) {
    const next = forecast(table, action);
    if (next === table || !next.legal) return actions.slice(0, index + 1);
    table = next;
  }
  return actions;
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
