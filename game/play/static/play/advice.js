// A practice game's help: a hint, the solver's word, and a bot that plays on.

/** @import { Outlook, State } from "./messages.js" */

import { gettext, ngettext, pgettext } from "../site/i18n.js";
import { Assistant } from "./assistant.js";
import { byId, setText } from "./elements.js";
import { showHint } from "./hints.js";
import { enable } from "./labels.js";
import { ask } from "./questions.js";
import { onState } from "./states.js";
import { game, say } from "./table.js";

/** @type {Record<string, string>} */
const BOT_IS_PLAYING = {
  expert: gettext("The expert bot is playing. Tap to take over."),
  casual: gettext("The casual bot is playing. Tap to take over."),
  novice: gettext("The novice bot is playing. Tap to take over."),
  oracle: gettext("The oracle, which sees the stock, is playing. Tap to take over."),
};

/** @returns Null in a ranked game. */
export function offerAdvice() {
  if (!byId("game").dataset.advice) return null;
  const assistant = new Assistant();
  const dialog = /** @type {HTMLDialogElement} */ (byId("watch-dialog"));

  /**
   * @param {{ kind: string, bot?: string }} question
   * @param {(answer: any, about: State) => void} answered
   */
  const consult = (question, answered) =>
    assistant.consult(
      (about) => canAsk(question.kind, about),
      ({ version }, signal) => ask({ ...question, version }, signal),
      answered,
    );

  byId("hint").addEventListener("click", () => consult({ kind: "hint" }, showHint));
  byId("can-win").addEventListener("click", () =>
    consult({ kind: "can-win" }, (outlook) => say(describeOutlook(outlook))),
  );
  byId("watch").addEventListener("click", (event) => {
    if (event.detail < 2 && !assistant.stop() && game.state?.status === "playing")
      dialog.showModal();
  });
  dialog.addEventListener("submit", (event) => {
    const bot = event.submitter?.getAttribute("value");
    if (!bot) return;
    consult({ kind: "watch", bot }, ({ moves }, about) => {
      setText(byId("watch"), gettext("Stop the bot"));
      assistant.playOut(moves, about, BOT_IS_PLAYING[bot], () =>
        setText(byId("watch"), gettext("Watch a bot")),
      );
    });
  });
  onState((state) => {
    for (const id of ["hint", "can-win", "watch"]) enable(id, canAsk(id, state));
  });
  return assistant;
}

/**
 * @param {string} kind
 * @param {State} state
 */
function canAsk(kind, { status }) {
  return status === "playing" || (status === "stuck" && kind === "can-win");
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
