// Try again, a hint, and the solution played out. The page knows no answer until it asks.

/** @import { State } from "../play/messages.js" */

import { Assistant } from "../play/assistant.js";
import { byId } from "../play/elements.js";
import { showHint } from "../play/hints.js";
import { enable } from "../play/labels.js";
import { post } from "../play/questions.js";
import { onState } from "../play/states.js";
import { game, play } from "../play/table.js";
import { gettext } from "../site/i18n.js";

export function offerHelp() {
  const assistant = new Assistant();

  /** @param {string} kind */
  function help(kind) {
    takeBackMiss();
    assistant.consult(
      canAsk,
      ({ version }) => post(byId("game").dataset.help ?? "", { kind, version }),
      ({ moves }, about) => {
        if (kind === "hint") showHint({ move: moves[0], reason: "" }, about);
        else assistant.playOut(moves, about, gettext("This is one solution. Tap to take over."));
      },
    );
  }

  byId("try-again").addEventListener("click", takeBackMiss);
  for (const button of document.querySelectorAll("[data-asks]")) {
    // The second click of a double click was meant for whatever was there before.
    button.addEventListener("click", (event) => {
      if (/** @type {MouseEvent} */ (event).detail < 2)
        help(button.getAttribute("data-asks") ?? "");
    });
  }
  onState((state) => {
    for (const id of ["hint", "solution"]) {
      enable(id, canAsk(state));
      byId(id).hidden = isInLiveRun(state);
    }
  });
  return assistant;
}

function takeBackMiss() {
  if (game.isSettled && game.state?.puzzle?.verdict === "missed") play({ action: "u" });
}

/** @param {State} state */
const isInLiveRun = ({ puzzle }) => Boolean(puzzle?.run && !puzzle.outcome);

/** @param {State} state */
const canAsk = (state) => state.status === "playing" && !isInLiveRun(state);
