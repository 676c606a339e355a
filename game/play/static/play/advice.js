// A practice game's help: a hint, the solver's word, and a bot that plays on.

/** @import { Hint, Outlook, State } from "./messages.js" */
/** @import { Game } from "./game.js" */
/** @import { Tap } from "./taps.js" */

import { gettext, ngettext, pgettext } from "../site/i18n.js";
import { cardAsObject } from "./card-face.js";
import { byId, setText } from "./elements.js";
import { enable } from "./labels.js";
import { ask, NoAdvice } from "./questions.js";

const BOT_PAUSE_MS = 650;

/** @type {Record<string, string>} */
const BOT_IS_PLAYING = {
  expert: gettext("The expert bot is playing. Tap to take over."),
  casual: gettext("The casual bot is playing. Tap to take over."),
  novice: gettext("The novice bot is playing. Tap to take over."),
  oracle: gettext("The oracle, which sees the stock, is playing. Tap to take over."),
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
      setText(byId("watch"), gettext("Stop the bot"));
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
    say(gettext("Thinking…"));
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
      point(byId("stock"), pgettext("hint's label on the table", "Deal"));
      return say(gettext("Deal. %(reason)s", { reason }));
    }
    const card = cardAsObject(about.columns[source].at(-1) ?? "");
    point(
      columns[source].lastElementChild,
      move[0] === "x"
        ? pgettext("hint's label on the table", "Discard")
        : pgettext("hint's label on the table", "Move"),
    );
    if (move[0] === "x") return say(gettext("Discard %(card)s. %(reason)s", { card, reason }));
    point(columns[target].firstElementChild, pgettext("hint's label on the table", "Here"));
    say(
      gettext("Move %(card)s to column %(column)s. %(reason)s", {
        card,
        column: target + 1,
        reason,
      }),
    );
  }

  function playOn() {
    clearTimeout(nextMove);
    if (!watched) return;
    const playing = BOT_IS_PLAYING[watched.bot];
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
    setText(byId("watch"), gettext("Watch a bot"));
    say(state?.status === "playing" ? gettext("Your turn.") : "");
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
  if (can_win) return gettext("Yes. With the stock known, this can still be won.");
  const best = gettext("The best from here is %(cards)s cards left.", { cards: cards_left });
  if (undos === null) return [gettext("No, this deal could never be won."), best].join(" ");
  return [pgettext("can I still win?", "No."), best, describeUndos(undos)].join(" ");
}

/** @param {number} undos */
function describeUndos(undos) {
  if (undos === 2) return gettext("Undo twice and it can be won again.");
  return ngettext(
    "Undo once and it can be won again.",
    "Undo %(count)s times and it can be won again.",
    undos,
  );
}
