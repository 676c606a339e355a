// Help at the table: one question at a time, and a line of play that is played out for you.

/** @import { State } from "./messages.js" */

import { gettext } from "../site/i18n.js";
import { byId } from "./elements.js";
import { clearHint } from "./hints.js";
import { NoAdvice } from "./questions.js";
import { game, play, say } from "./table.js";

const PAUSE_MS = 650;

export class Assistant {
  /** @type {AbortController | null} */
  #asking = null;
  /**
   * The line being played. `version` is the state that its next move is for.
   * @type {{ moves: string[], version: number, caption: string, ended?: () => void } | null}
   */
  #line = null;
  #nextMove = 0;
  #version = -1;

  constructor() {
    byId("table").parentElement?.addEventListener("click", (event) => {
      if (!(/** @type {Element} */ (event.target).closest("button, .column"))) this.stop();
    });
    // A line must not play on behind a dialog.
    for (const id of ["finish", "help", "discards", "open-settings"])
      document.getElementById(id)?.addEventListener("click", () => this.stop());
  }

  /**
   * @param {(about: State) => boolean} canAsk
   * @param {(about: State, signal: AbortSignal) => Promise<any>} ask
   * @param {(answer: any, about: State) => void} answered
   */
  async consult(canAsk, ask, answered) {
    this.stop();
    await game.settled();
    const about = game.state;
    if (!about || !canAsk(about)) return;
    this.#asking?.abort();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    say(gettext("Thinking…"));
    try {
      const answer = await ask(about, signal);
      if (!signal.aborted) answered(answer, about);
    } catch (error) {
      if (!(error instanceof NoAdvice)) throw error;
      if (!signal.aborted) say(error.message);
    }
    if (!signal.aborted) this.#asking = null;
  }

  /**
   * @param {string[]} moves
   * @param {State} from
   * @param {string} caption
   * @param {() => void} [ended] Called when the line runs out or is stopped.
   */
  playOut(moves, from, caption, ended) {
    this.#line = { moves, version: from.version, caption, ended };
    this.#playOn();
  }

  get isPlaying() {
    return this.#line !== null;
  }

  #playOn() {
    clearTimeout(this.#nextMove);
    const line = this.#line;
    if (!line) return;
    say(line.caption);
    this.#nextMove = setTimeout(() => {
      line.version++;
      play({ action: line.moves.shift(), caption: line.caption });
    }, PAUSE_MS);
  }

  /** Stop the line, or one that is about to start, and say whether one was playing. */
  stop() {
    this.#dropQuestion();
    if (!this.#line) return false;
    this.#line.ended?.();
    this.#line = null;
    clearTimeout(this.#nextMove);
    say(game.state?.status === "playing" ? gettext("Your turn.") : "");
    return true;
  }

  #dropQuestion() {
    if (this.#asking) say("");
    this.#asking?.abort();
    this.#asking = null;
  }

  /** The table is about to change, so advice on it no longer holds. */
  forget() {
    this.#dropQuestion();
    clearHint();
  }

  /** @param {State} state */
  follow(state) {
    if (state.version !== this.#version) this.forget();
    this.#version = state.version;
    if (this.#line?.version === state.version && this.#line.moves.length) this.#playOn();
    else if (this.#line) this.stop();
  }
}
