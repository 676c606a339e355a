// The actions that the server hasn't answered, kept in the browser so that a reload loses none.

/** @import { State, Table } from "./messages.js" */

/**
 * @typedef {object} Unanswered
 * @property {State} state What they were played on.
 * @property {Table | null} [before] What their undos go back to. With that, the next page can tell
 *   how many of them the server has stored.
 * @property {string[]} actions
 */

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

  /**
   * @param {State} state
   * @param {Table | null} before
   * @param {string[]} actions
   */
  keep(state, before, actions) {
    const undos = actions.filter((action) => action === "u").length;
    /** @type {Unanswered} */
    const unanswered = { state, before: cutTo(undos, before), actions };
    try {
      if (actions.length) localStorage.setItem(this.#key, JSON.stringify(unanswered));
      else localStorage.removeItem(this.#key);
    } catch {
      // Storage is blocked or full, so they last only as long as the page.
    }
  }
}

/**
 * Whether this tab left the page with taps that were never played.
 * @param {() => boolean} hasTaps Asked on leaving, for the next time.
 */
export function leftTaps(hasTaps) {
  const key = `acesup-left-taps:${location.pathname}`;
  try {
    const wereLeft = Boolean(sessionStorage.getItem(key));
    sessionStorage.removeItem(key);
    addEventListener("pagehide", () => hasTaps() && sessionStorage.setItem(key, "1"));
    return wereLeft;
  } catch {
    return false; // storage is blocked
  }
}

/**
 * @param {number} count How many tables to keep, going back from this one.
 * @param {Table | null} table
 * @returns {Table | null}
 */
function cutTo(count, table) {
  return count && table ? { ...table, before: cutTo(count - 1, table.before) } : null;
}
