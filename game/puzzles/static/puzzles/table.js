// What goes round the table in a puzzle: the face-up stock, help and the verdict.

/** @import { State } from "../play/messages.js" */

import "../play/pictures.js";
import { share } from "../play/share.js";
import { onState } from "../play/states.js";
import { attach, game, say } from "../play/table.js";
import { gettext } from "../site/i18n.js";
import { offerHelp } from "./help.js";
import { showVerdict } from "./verdict.js";

const deals = [...document.querySelectorAll(".coming .deal")];
const assistant = offerHelp();
/** @type {State | null} */
let previous = null;

attach({
  follow({ stock, status }) {
    for (const [index, deal] of deals.entries())
      deal.classList.toggle("dealt", index < deals.length - stock / 4);
    document.querySelector(".coming")?.classList.toggle("spent", !stock || status === "won");
  },
  showEnding: showVerdict,
  opening,
  assistant,
  readMore: () =>
    deals.filter((deal) => !deal.matches(".dealt")).map((d) => d.getAttribute("aria-label") ?? ""),
});

onState((state) => {
  const before = previous;
  previous = state;
  if (state.version - 1 !== before?.version || state.status !== "playing") return;
  if (!game.isSettled || assistant.isPlaying) return;
  if (before.puzzle?.verdict) say(gettext("Taken back. Look for another way."));
  // A move or a deal is a choice, so the player wants to know that it was sound.
  else if (state.puzzle?.stock && /^[md]/.test(state.last ?? ""))
    say(gettext("✓ It can still be won."));
});

for (const button of document.querySelectorAll("[data-shares]")) {
  const { href } = new URL(button.getAttribute("data-shares") ?? "", location.href);
  button.addEventListener("click", () => share(Promise.resolve(href)));
}

/** @param {State} state */
function opening(state) {
  if (document.querySelector(".task")) return "";
  return state.stock
    ? gettext("Leave only the four aces on the table. You may not need every deal.")
    : gettext("Leave only the four aces. There are no more deals.");
}
