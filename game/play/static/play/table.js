// The table page: taps go to the server, and what it answers is shown.

/** @import { State } from "./messages.js" */
/** @import { Tap } from "./taps.js" */

import { offerAdvice } from "./advice.js";
import { setClock } from "./clock.js";
import { Connection } from "./connection.js";
import { byId, setText } from "./elements.js";
import { showEnding, showStanding } from "./ending.js";
import { listen } from "./input.js";
import { announce, keepingFocus, label } from "./labels.js";
import { lay } from "./layout.js";
import { interpret } from "./taps.js";

const game = byId("game");

/** @type {State | null} */
let state = null;
/** The column that is marked as half of a move. @type {number | undefined} */
let selected;
/** Taps made while an earlier one was on its way. @type {Tap[]} */
let waiting = [];

const connection = new Connection(game.dataset.socket ?? "", {
  state: show,
  result: showStanding,
  refused(reason) {
    game.classList.remove("troubled");
    advice?.stop();
    say(reason);
    playWaitingTaps();
  },
  trouble(text) {
    waiting = [];
    advice?.stop();
    game.classList.add("troubled");
    say(text);
  },
});

const advice = offerAdvice(say, play);

listen(
  (tap) => {
    // A tap that takes over from a bot was aimed at cards that may have moved since.
    if (!advice?.stop()) play(tap);
  },
  () => selected !== undefined,
);

/** @param {Tap} tap */
function play(tap) {
  if (!connection.live || game.classList.contains("troubled")) return;
  waiting.push(tap);
  playWaitingTaps();
}

function playWaitingTaps() {
  while (state && connection.ready && waiting.length) {
    const meaning = interpret(/** @type {Tap} */ (waiting.shift()), state, selected);
    selected = meaning.selected;
    label(state, selected);
    say(meaning.say ?? "");
    if (meaning.action) connection.send(meaning.action);
  }
  game.classList.toggle("waiting", !connection.ready);
}

/** @param {State} next */
function show(next) {
  const previous = state;
  state = next;
  game.classList.remove("troubled");
  game.dataset.version = String(next.version);
  setClock(next);
  say(remark(next, previous));
  if (next.version !== previous?.version) {
    selected = undefined;
    announce(next);
    showEnding(null);
    keepingFocus(() =>
      lay(
        next,
        () => label(next, selected),
        () => showEnding(next),
      ),
    );
  }
  advice?.follow(next);
  playWaitingTaps();
}

/**
 * @param {State} now
 * @param {State | null} before
 */
function remark(now, before) {
  if (now.status !== "playing") return "";
  if (now.peeked && before && !before.peeked && game.dataset.result) {
    return "You undid a deal, so results from here on are marked “peeked”.";
  }
  if (now.version > 0) return "";
  return "Tap a card to discard it when a higher one of its suit is showing. Or deal.";
}

/** @param {string} text */
function say(text) {
  setText(byId("message"), text);
}
