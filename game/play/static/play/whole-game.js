// What goes round the table in a whole game: the clock, advice, Finish, the ending and sharing.

/** @import { State } from "./messages.js" */

import { gettext } from "../site/i18n.js";
import { offerAdvice } from "./advice.js";
import { setClock } from "./clock.js";
import { hearOutcome, showEnding } from "./ending.js";
import { offerFinish } from "./finishing.js";
import { offerSharing } from "./share.js";
import { attach, game, play, say } from "./table.js";

const followFinish = offerFinish(() => play({ action: "finish" }));
offerSharing(say, () => game.state?.best);

attach({
  follow(state) {
    setClock(state);
    followFinish(state);
  },
  showEnding,
  hearOutcome,
  opening: firstLesson,
  assistant: offerAdvice(),
});

/** @param {State} state */
function firstLesson({ legal, round }) {
  if (legal.some((action) => action[0] === "x"))
    return gettext("Two cards share a suit. Tap the lower one.");
  if (round) return gettext("No two cards share a suit, so tap Deal to say that you are ready.");
  return gettext("No two cards share a suit, so deal.");
}
