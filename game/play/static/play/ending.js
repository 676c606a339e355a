// The panel that shows an ending, and the rank that it earned.

/** @import { Standing, State } from "./messages.js" */

import { formatTime } from "./clock.js";
import { byId, setText } from "./elements.js";

const ASK_AGAIN_MS = 1500;

/** Only a ranked game has one. */
const resultUrl = byId("game").dataset.result;

/** @type {State | null} */
let ended = null;
/** @type {Standing | null} */
let standing = null;
let asking = 0;
let wantsReview = false;

// Folded, the panel leaves room to study tall columns.
byId("fold").addEventListener("click", () => {
  byId("fold").setAttribute("aria-expanded", String(!byId("ending").classList.toggle("folded")));
});

/** @param {State | null} state The state to show the ending of, or null to hide the panel. */
export function showEnding(state) {
  clearTimeout(asking);
  ended = state?.status === "playing" ? null : state;
  byId("ending").hidden = !ended;
  byId("table").classList.toggle("won", ended?.cards_left === 4);
  if (!ended) return;
  render();
  if (resultUrl) ask();
  if (wantsReview && ended.status === "closed") {
    wantsReview = false;
    byId("review").click();
  }
}

/** Whether the game is stuck, and has never been won. */
export function isStuck() {
  return ended?.status === "stuck" && ended.best?.cards_left !== 4;
}

/** @param {boolean} wanted Whether to go on to the review when the game closes. */
export function reviewOnceFinished(wanted) {
  wantsReview = wanted;
}

/** @param {Standing} latest */
export function showStanding(latest) {
  // An answer that was slow to arrive must not undo a newer one.
  const [was, now] = [standing?.version ?? -1, latest.version ?? -1];
  if (now < was || (now === was && latest.status === "verifying")) return;
  standing = latest;
  render();
}

/** The socket brings the result too, but that notice can be lost. */
async function ask() {
  const asked = ended;
  let waiting = true;
  try {
    const response = await fetch(resultUrl ?? "", { cache: "no-store" });
    if (response.ok) {
      const latest = await response.json();
      waiting = latest.status === "verifying";
      showStanding(latest);
    }
  } catch {
    // Offline for now.
  }
  if (waiting && ended === asked) asking = setTimeout(ask, ASK_AGAIN_MS);
}

function render() {
  if (!ended?.best) return;
  const notes = [
    standing?.best && `You play as ${standing.best.name}.`,
    ended.status === "stuck" && "Undo to try another way; your best stands.",
  ];
  const known = standing?.version === ended.ended_at ? standing : null;

  setText(byId("ending-title"), title(ended));
  setText(byId("ending-score"), scoreLine(ended, ended.best));
  setText(byId("ending-rank"), resultUrl ? describe(known) : "");
  setText(byId("ending-note"), notes.filter(Boolean).join(" "));
}

/** @param {State} state */
function title(state) {
  if (state.status === "stuck") return "No more discards";
  if (state.best?.cards_left === 4) return "You won!";
  return state.last === "expire" ? "The day is over" : "Finished";
}

/**
 * @param {State} state
 * @param {NonNullable<State["best"]>} best
 */
function scoreLine(state, best) {
  const [score, bestScore] = [describeScore(state), describeScore(best)];
  // A closed game's result is its best ending, wherever the cards were left.
  if (state.status === "closed") {
    return state.cards_left === best.cards_left ? bestScore : `Your best: ${bestScore}`;
  }
  return score === bestScore ? score : `${score}. Your best: ${bestScore}`;
}

/** @param {{ cards_left: number, at_ms: number }} score */
function describeScore(score) {
  return `${score.cards_left} cards left in ${formatTime(score.at_ms)}`;
}

/** @param {Standing | null} known */
function describe(known) {
  if (known?.status === "rejected") return `Not counted. ${known.reason}`;
  if (known?.status !== "verified" || !known.best) return "Verifying…";
  if (known.best.rank === null) return "✓ Verified. A bot takes no rank.";
  return `✓ Verified: rank ${known.best.rank} of ${known.players}${known.best.peeked ? " (peeked)" : ""}`;
}
