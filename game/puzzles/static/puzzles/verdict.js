// What the panel says once a puzzle is missed or solved.

/** @import { State } from "../play/messages.js" */
/** @typedef {NonNullable<State["puzzle"]>} Puzzle */

import { cardAsObject } from "../play/card-face.js";
import { celebrate } from "../play/celebration.js";
import { byId, columnElements, setText } from "../play/elements.js";
import { announcePanel, leadWith, showPanel } from "../play/panel.js";
import { sound } from "../play/sounds.js";
import { onState } from "../play/states.js";
import { gettext, LANGUAGE } from "../site/i18n.js";

/** The panel and the piles take each other's place, so a second tap must reach neither. */
const NUMB_MS = 750;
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
  document.querySelector(".slip")?.classList.remove("slip");
  if (!state || !puzzle?.verdict) return hide();
  showPanel(true, isSolved && state.cards_left === 4);
  if (!isSolved && state.last?.[0] === "m")
    columnElements[Number(state.last[2]) - 1].lastElementChild?.classList.add("slip");

  const isClean = isSolved && puzzle.outcome === "solved";
  const lines = {
    "ending-title": isSolved ? titleOfSolved(puzzle) : titleOfMiss(puzzle),
    "verdict-note": isSolved ? noteOnSolved(puzzle, state) : noteOnMiss(state),
    "verdict-run": describeRun(puzzle),
    "verdict-score": describeRating(puzzle),
  };
  for (const [id, text] of Object.entries(lines)) setText(byId(id), text);
  setText(byId("emblem"), isSolved ? "✓" : "✕");
  Object.assign(byId("ending").dataset, {
    verdict: puzzle.verdict,
    mood: isClean ? "best" : isSolved ? "near" : "miss",
  });
  const { difficulty } = puzzle;
  // Translators: The puzzle's rating, like 1450.
  if (difficulty) setText(byId("difficulty"), gettext("Difficulty %(difficulty)s", { difficulty }));
  for (const link of byId("themes").querySelectorAll("a"))
    link.hidden = !puzzle.themes?.includes(link.dataset.theme ?? "");
  if (puzzle.run?.ended) setText(byId("onward"), byId("onward").dataset.afterRun ?? "");
  leadWith(isSolved || puzzle.run ? "onward" : "try-again");

  if (!justNow) return;
  announcePanel(Object.values(lines).join(" "), NUMB_MS);
  if (isClean) celebrate(false);
  if (isClean || !isSolved) sound(isClean ? "won" : "refused");
}

function hide() {
  if (byId("ending").hidden) return;
  const hadFocus = byId("ending").contains(document.activeElement);
  showPanel(false, false);
  byId("table").classList.add("numb");
  setTimeout(() => byId("table").classList.remove("numb"), NUMB_MS);
  // Not Undo, where another Enter would take back a right action.
  if (hadFocus) /** @type {HTMLElement} */ (columnElements[0].lastElementChild).focus();
}

/** @param {Puzzle} puzzle */
function titleOfSolved({ saw_solution }) {
  if (saw_solution) return gettext("That was the solution.");
  return kind === "mistake" ? gettext("That’s right!") : gettext("Solved!");
}

/** @param {Puzzle} puzzle */
function titleOfMiss({ run }) {
  if (run?.ended) return gettext("Your run is over.");
  return kind === "mistake" ? gettext("There is a better way.") : gettext("No win is left.");
}

/**
 * @param {Puzzle} puzzle
 * @param {State} state
 */
function noteOnSolved({ outcome }, { auto }) {
  if (kind === "lesson")
    return auto.length ? gettext("The last discards were played for you.") : "";
  if (kind === "mistake" && outcome === "solved") return gettext("This one won’t come back.");
  if (kind === "mistake") return gettext("Only a first try without help puts it right.");
  if (kind === "replay") return gettext("You have tried this one before, so it is unrated.");
  if (outcome === "helped") return gettext("You took help, so it is unrated.");
  return outcome === "missed" ? gettext("Your first try was a miss, and that is what counts.") : "";
}

/** @param {State} state */
function noteOnMiss({ last, columns, discard }) {
  const [action, , column] = last ?? "";
  if (action === "d") return gettext("You dealt too soon.");
  if (action === "x")
    return gettext("The slip was to discard %(card)s.", { card: cardAsObject(discard ?? "") });
  const card = cardAsObject(columns[Number(column) - 1].at(-1) ?? "");
  return gettext("The slip was to move %(card)s to column %(column)s.", { card, column });
}

/** @param {Puzzle} puzzle */
function describeRun({ run }) {
  if (!run) return "";
  const { solved, best } = run;
  const score = gettext("Solved in this run: %(solved)s.", { solved });
  if (!best) return score;
  const rank = solved > best ? gettext("A new best!") : gettext("Your best: %(best)s.", { best });
  return `${score} ${rank}`;
}

/** @param {Puzzle} puzzle */
function describeRating({ rating, change }) {
  if (rating === null) return "";
  const moved = { rating, change: SIGNED.format(change ?? 0) };
  if (wasOpen) return gettext("Your rating: %(rating)s (%(change)s)", moved);
  return gettext("Your rating after it: %(rating)s (%(change)s)", moved);
}
