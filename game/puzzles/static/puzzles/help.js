// Try again, a hint, and the solution played out. The page knows no answer until it asks.

/** @import { State } from "../play/messages.js" */

import { Assistant } from "../play/assistant.js";
import { cardAsObject } from "../play/card-face.js";
import { byId, setText } from "../play/elements.js";
import { showHint } from "../play/hints.js";
import { enable } from "../play/labels.js";
import { post } from "../play/questions.js";
import { onState } from "../play/states.js";
import { game, play } from "../play/table.js";
import { gettext, ngettext } from "../site/i18n.js";

export function offerHelp() {
  const assistant = new Assistant();

  const dialog = /** @type {HTMLDialogElement} */ (byId("unrated-dialog"));
  let wanted = "";
  let wasHelped = false;

  /** @param {string} kind */
  function offer(kind) {
    const { state } = game;
    const isRated = byId("game").dataset.kind === "first" && !state?.puzzle?.outcome && !wasHelped;
    if (!isRated) return help(kind);
    wanted = kind;
    if (state && canAsk(state)) dialog.showModal();
  }

  /** @param {string} kind */
  function help(kind) {
    takeBackMiss();
    assistant.consult(
      canAsk,
      async ({ version }) => {
        const answer = await post(byId("game").dataset.help ?? "", { kind, version });
        wasHelped = true;
        if (game.state?.puzzle?.rating === null) showUnrated();
        return answer;
      },
      ({ moves }, about) => {
        if (kind === "hint") showHint({ move: moves[0], reason: nextChoice(moves, about) }, about);
        else assistant.playOut(moves, about, gettext("This is one solution. Tap to take over."));
      },
    );
  }

  dialog.addEventListener("submit", (event) => {
    if (event.submitter?.getAttribute("value") === "help") help(wanted);
  });
  byId("try-again").addEventListener("click", takeBackMiss);
  for (const button of document.querySelectorAll("[data-asks]")) {
    // The second click of a double click was meant for whatever was there before.
    button.addEventListener("click", (event) => {
      if (/** @type {MouseEvent} */ (event).detail < 2)
        offer(button.getAttribute("data-asks") ?? "");
    });
  }
  onState((state) => {
    if (state.puzzle?.outcome === "helped") showUnrated();
    for (const id of ["hint", "solution"]) {
      enable(id, canAsk(state));
      byId(id).hidden = isInLiveRun(state);
    }
  });
  return assistant;
}

/**
 * A discard is seldom the difficulty, so a hint also says what comes after the discards.
 * @param {string[]} moves Discards, and then perhaps a move or a deal.
 * @param {State} about
 */
function nextChoice(moves, about) {
  const [count, [action, source, column]] = [moves.length - 1, moves[moves.length - 1]];
  if (!count) return "";
  if (action === "d")
    return ngettext("After that, deal.", "After %(count)s discards, deal.", count);
  const gone = moves.filter((move) => move === `x${source}`).length;
  const card = cardAsObject(about.columns[Number(source) - 1].at(-1 - gone) ?? "");
  return ngettext(
    "After that, move %(card)s to column %(column)s.",
    "After %(count)s discards, move %(card)s to column %(column)s.",
    count,
    { card, column },
  );
}

function showUnrated() {
  const note = document.getElementById("stake");
  if (note) setText(note, gettext("Unrated"));
}

function takeBackMiss() {
  if (game.isSettled && game.state?.puzzle?.verdict === "missed") play({ action: "u" });
}

/** @param {State} state */
const isInLiveRun = ({ puzzle }) => Boolean(puzzle?.run && !puzzle.outcome);

/** @param {State} state */
const canAsk = (state) => state.status === "playing" && !isInLiveRun(state);
