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
let version = Number.NaN;

attach({
  follow({ stock }) {
    for (const [index, deal] of deals.entries())
      deal.classList.toggle("dealt", index < deals.length - stock / 4);
    document.querySelector(".coming")?.classList.toggle("spent", !stock);
  },
  showEnding: showVerdict,
  opening,
  assistant: offerHelp(),
  readMore: () =>
    deals.filter((deal) => !deal.matches(".dealt")).map((d) => d.getAttribute("aria-label") ?? ""),
});

// A move or a deal is a choice, so the player wants to know that it was sound.
onState((state) => {
  const isChoice = state.version === version + 1 && /^[md]/.test(state.last ?? "");
  if (isChoice && state.status === "playing" && state.puzzle?.stock && game.isSettled)
    say(gettext("✓ It can still be won."));
  version = state.version;
});

for (const button of document.querySelectorAll("[data-shares]")) {
  const { href } = new URL(button.getAttribute("data-shares") ?? "", location.href);
  button.addEventListener("click", () => share(Promise.resolve(href)));
}

/** @param {State} state */
function opening(state) {
  if (document.querySelector(".task")) return "";
  return state.stock
    ? gettext("Leave only the four aces. Look at what is coming before you play.")
    : gettext("Leave only the four aces. There are no more deals.");
}
