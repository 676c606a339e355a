// A practice game's help: a hint, the solver's word, and a bot that plays on.

/** @import { Hint, Outlook, State } from "./messages.js" */
/** @import { Game } from "./game.js" */
/** @import { Tap } from "./taps.js" */

import { cardName } from "./card-face.js";
import { byId, setText } from "./elements.js";
import { enable } from "./labels.js";
import { ask, NoAdvice } from "./questions.js";

const BOT_PAUSE_MS = 650;

/** @type {Record<string, string>} */
const BOT_NAMES = {
  expert: "The expert bot",
  casual: "The casual bot",
  novice: "The novice bot",
  oracle: "The oracle, which sees the stock,",
};

/**
 * @param {Game} game
 * @param {(text: string) => void} say
 * @param {(tap: Tap) => void} play
 * @returns Null in a ranked game.
 */
export function offerAdvice(game, say, play) {
  if (!byId("game").dataset.advice) return null;
  const dialog = /** @type {HTMLDialogElement} */ (byId("watch-dialog"));

  /** @type {State | null} */
  let state = null;
  /** @type {AbortController | null} */
  let asking = null;
  /** The bot that is playing. `version` is the state that its next move is for. */
  let watched = /** @type {{ bot: string, moves: string[], version: number } | null} */ (null);
  let nextMove = 0;

  byId("hint").addEventListener("click", () => consult({ kind: "hint" }, showHint));
  byId("can-win").addEventListener("click", () =>
    consult({ kind: "can-win" }, (outlook) => say(describeOutlook(outlook))),
  );
  byId("watch").addEventListener("click", (event) => {
    if (event.detail < 2 && !stop() && state?.status === "playing") dialog.showModal();
  });
  byId("table").parentElement?.addEventListener("click", (event) => {
    if (!(/** @type {Element} */ (event.target).closest("button, .column"))) stop();
  });
  dialog.addEventListener("submit", (event) => {
    const bot = event.submitter?.getAttribute("value");
    if (!bot) return;
    consult({ kind: "watch", bot }, ({ moves }, { version }) => {
      watched = { bot, moves, version };
      setText(byId("watch"), "Stop the bot");
      playOn();
    });
  });
  // The bot must not play on behind a question.
  for (const id of ["finish", "help", "discards", "open-settings"])
    byId(id).addEventListener("click", stop);

  /**
   * @param {{ kind: string, bot?: string }} question
   * @param {(answer: any, about: State) => void} answered
   */
  async function consult(question, answered) {
    stop();
    await game.settled();
    const about = state;
    if (!about || !canAsk(question.kind, about)) return;
    asking?.abort();
    asking = new AbortController();
    const { signal } = asking;
    say("Thinking…");
    try {
      const answer = await ask({ ...question, version: about.version }, signal);
      if (!signal.aborted) answered(answer, about);
    } catch (error) {
      if (!(error instanceof NoAdvice)) throw error;
      if (!signal.aborted) say(error.message);
    }
    if (!signal.aborted) asking = null;
  }

  /**
   * @param {Hint} hint
   * @param {State} about
   */
  function showHint({ move, reason }, about) {
    const [source, target] = [...move.slice(1)].map((digit) => Number(digit) - 1);
    const columns = byId("columns").children;
    if (move === "d") {
      point(byId("stock"), "Deal");
      return say(`Deal. ${reason}`);
    }
    const card = cardName(about.columns[source].at(-1) ?? "").toLowerCase();
    point(columns[source].lastElementChild, move[0] === "x" ? "Discard" : "Move");
    if (move[0] === "x") return say(`Discard the ${card}. ${reason}`);
    point(columns[target].firstElementChild, "Here");
    say(`Move the ${card} to column ${target + 1}. ${reason}`);
  }

  function playOn() {
    clearTimeout(nextMove);
    if (!watched) return;
    const playing = `${BOT_NAMES[watched.bot]} is playing. Tap to take over.`;
    say(playing);
    nextMove = setTimeout(() => {
      if (!watched) return;
      watched.version++;
      play({ action: watched.moves.shift() });
      say(playing);
    }, BOT_PAUSE_MS);
  }

  /** Stop the bot, or one that is about to start, and say whether one was playing. */
  function stop() {
    dropQuestion();
    if (!watched) return false;
    watched = null;
    clearTimeout(nextMove);
    setText(byId("watch"), "Watch a bot");
    say(state?.status === "playing" ? "Your turn." : "");
    return true;
  }

  function dropQuestion() {
    if (asking) say("");
    asking?.abort();
    asking = null;
  }

  /** The table is about to change, so advice on it no longer holds. */
  function forget() {
    dropQuestion();
    for (const each of document.querySelectorAll(".hinted")) each.classList.remove("hinted");
  }

  /** @param {State} next */
  function follow(next) {
    if (next.version !== state?.version) forget();
    state = next;
    for (const id of ["hint", "can-win", "watch"]) enable(id, canAsk(id, next));
    if (watched?.version === next.version && watched.moves.length) playOn();
    else if (watched) stop();
  }

  return { follow, forget, stop };
}

/**
 * @param {string} kind
 * @param {State} state
 */
function canAsk(kind, { status }) {
  return status === "playing" || (status === "stuck" && kind === "can-win");
}

/**
 * @param {Element | null} element
 * @param {string} label
 */
function point(element, label) {
  element?.classList.add("hinted");
  element?.setAttribute("data-hint", label);
}

/** @param {Outlook} outlook */
function describeOutlook({ can_win, cards_left, undos_to_win: undos }) {
  if (can_win) return "Yes. With the stock known, this can still be won.";
  const best = `The best from here is ${cards_left} cards left.`;
  if (undos === null) return `No, this deal could never be won. ${best}`;
  return `No. ${best} Undo ${["once", "twice"][undos - 1] ?? `${undos} times`} and it can be won again.`;
}
