// What the panel says once a puzzle is missed or solved.

/** @import { State } from "../play/messages.js" */
/** @typedef {NonNullable<State["puzzle"]>} Puzzle */

import { cardAsObject } from "../play/card-face.js";
import { celebrate } from "../play/celebration.js";
import { byId, setText } from "../play/elements.js";
import { announcePanel, leadWith, showPanel } from "../play/panel.js";
import { sound } from "../play/sounds.js";
import { onState } from "../play/states.js";
import { gettext, LANGUAGE } from "../site/i18n.js";

const SIGNED = new Intl.NumberFormat(LANGUAGE, { signDisplay: "always" });
const { kind } = byId("game").dataset;

/** Whether the try was still undecided at some time while this page was open. */
let wasOpen = false;

onState(({ puzzle }) => {
  wasOpen ||= !puzzle?.outcome;
  if (puzzle?.run) setText(byId("run-length"), String(puzzle.run.solved));
  // An old try's rating isn't the player's rating now.
  else if (wasOpen && puzzle?.rating) setText(byId("rating"), String(puzzle.rating));
});

/**
 * @param {State | null} state Null hides the panel.
 * @param {boolean} justNow Whether it came while the page was open.
 */
export function showVerdict(state, justNow = false) {
  const puzzle = state?.puzzle;
  const isSolved = puzzle?.verdict === "solved";
  showPanel(Boolean(puzzle?.verdict), isSolved && state?.cards_left === 4);
  if (!state || !puzzle?.verdict) return;

  const isClean = isSolved && puzzle.outcome === "solved";
  const lines = {
    "ending-title": isSolved ? titleOfSolved(puzzle) : titleOfMiss(),
    "verdict-note": isSolved ? noteOnSolved(puzzle) : noteOnMiss(state),
    "verdict-score": describeScore(puzzle),
  };
  for (const [id, text] of Object.entries(lines)) setText(byId(id), text);
  setText(byId("emblem"), isSolved ? "✓" : "✕");
  Object.assign(byId("ending").dataset, {
    verdict: puzzle.verdict,
    mood: isClean ? "best" : isSolved ? "near" : "miss",
  });
  const { difficulty } = puzzle;
  // Translators: How hard the puzzle is, as a number like 1450.
  if (difficulty) setText(byId("difficulty"), gettext("Rated %(difficulty)s", { difficulty }));
  for (const link of byId("themes").querySelectorAll("a"))
    link.hidden = !puzzle.themes?.includes(link.dataset.theme ?? "");
  if (puzzle.run?.ended) setText(byId("onward"), byId("onward").dataset.afterRun ?? "");
  leadWith(isSolved ? "onward" : "try-again");

  if (!justNow) return;
  announcePanel(Object.values(lines).join(" "));
  if (isClean) celebrate(false);
  if (isClean || !isSolved) sound(isClean ? "won" : "refused");
}

/** @param {Puzzle} puzzle */
function titleOfSolved({ saw_solution }) {
  if (saw_solution) return gettext("That was the solution.");
  return kind === "mistake" ? gettext("That’s right!") : gettext("Solved!");
}

function titleOfMiss() {
  return kind === "mistake" ? gettext("There is a better way.") : gettext("That loses the win.");
}

/** @param {Puzzle} puzzle */
function noteOnSolved({ outcome }) {
  if (kind === "mistake" && outcome === "solved") return gettext("This one won’t come back.");
  if (kind === "mistake") return gettext("Only a first try without help puts it right.");
  if (kind === "replay") return gettext("You have tried this one before, so it is unrated.");
  if (kind === "lesson" || outcome === "solved") return "";
  if (outcome === "helped") return gettext("You took help, so it is unrated.");
  return gettext("Your first try was a miss, and that is what counts.");
}

/** @param {State} state */
function noteOnMiss({ last, columns, discard }) {
  const [action, , column] = last ?? "";
  if (action === "d") return gettext("The slip was to deal on that table.");
  if (action === "x")
    return gettext("The slip was to discard %(card)s.", { card: cardAsObject(discard ?? "") });
  const card = cardAsObject(columns[Number(column) - 1].at(-1) ?? "");
  return gettext("The slip was to move %(card)s.", { card });
}

/** @param {Puzzle} puzzle */
function describeScore({ run, rating, change }) {
  const values = { solved: run?.solved ?? 0, best: run?.best ?? 0 };
  const moved = { rating: rating ?? 0, change: SIGNED.format(change ?? 0) };
  return [
    run?.ended && gettext("Your run ended at %(solved)s. Your best is %(best)s.", values),
    run && !run.ended && gettext("Solved in this run: %(solved)s. Your best is %(best)s.", values),
    rating !== null && wasOpen && gettext("Your rating: %(rating)s (%(change)s)", moved),
    rating !== null && !wasOpen && gettext("Your rating after it: %(rating)s (%(change)s)", moved),
  ]
    .filter(Boolean)
    .join(" ");
}
