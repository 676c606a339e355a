// The actions that the server hasn't answered, kept in the browser so that a reload loses none.

/** @import { State } from "./messages.js" */
/** @typedef {{ state: State, actions: string[] }} Unanswered `state` is what they were played on. */

export class Outbox {
  #prefix;
  /** Each page has its own, so that a move in another tab can't overwrite these. */
  #key;

  /** @param {string} game */
  constructor(game) {
    this.#prefix = `acesup-outbox:${game}:`;
    this.#key = this.#prefix + Math.random();
  }

  /** @returns {Unanswered | undefined} What pages have left for this game: the furthest on. */
  take() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
      const texts = keys.map((key) => localStorage.getItem(key) ?? "");
      for (const key of keys) localStorage.removeItem(key);
      /** @type {Unanswered[]} */
      const left = texts.map((text) => JSON.parse(text));
      return left.sort((one, other) => other.state.version - one.state.version)[0];
    } catch {
      return undefined; // storage is blocked
    }
  }

  /** @param {Unanswered} unanswered */
  keep(unanswered) {
    try {
      if (unanswered.actions.length) localStorage.setItem(this.#key, JSON.stringify(unanswered));
      else localStorage.removeItem(this.#key);
    } catch {
      // Storage is blocked or full, so they last only as long as the page.
    }
  }
}
