// What the panel says of a game's ending, and what it earned.

/** @import { Outcome, State, Summary } from "./messages.js" */

import { inLanguage } from "../site/addresses.js";
import { gettext, LANGUAGE, ngettext } from "../site/i18n.js";
import { make } from "../site/making.js";
import { celebrate } from "./celebration.js";
import { formatTime } from "./times.js";
import { byId, setText } from "./elements.js";
import { momentOf } from "./honours.js";
import { announcePanel, leadWith, showPanel } from "./panel.js";
import { sound } from "./sounds.js";

const FIRST_ASK_MS = 1000;
const ASK_AGAIN_MS = 1500;
const PERCENT = new Intl.NumberFormat(LANGUAGE, { style: "percent" });

/** Only a ranked game has one. */
const resultUrl = byId("game").dataset.result;

/** @type {State | null} */
let ended = null;
/** @type {Outcome | null} */
let outcome = null;
/** @type {Summary | null} */
let summary = null;
/** In a race, the place that its racer has taken, or 0 until the room has said. */
let racePlace = "race" in byId("game").dataset ? 0 : null;
let asking = 0;
let summaries = 0;
/** Whether an ending that came while the page was open has yet to be celebrated. */
let mayCheer = false;

/**
 * @param {State | null} state The state to show the ending of, or null to hide the panel.
 * @param {boolean} justNow Whether it came while the page was open.
 */
export function showEnding(state, justNow = false) {
  clearTimeout(asking);
  ended = state?.status === "playing" ? null : state;
  showPanel(Boolean(ended), ended?.cards_left === 4);
  if (!ended) return;
  [summary, mayCheer] = [null, justNow && ended.status !== "closed"];
  render();
  if (!resultUrl || verdictIsKnown()) summarise();
  // After a new ending the socket soon brings the result, which changes the summary.
  else asking = setTimeout(() => Promise.all([ask(), summarise()]), justNow ? FIRST_ASK_MS : 0);
  if (justNow)
    announcePanel(`${byId("ending-title").textContent} ${describeScore(scoreOf(ended))}.`);
}

/** The socket passes on a worker's notice, whose reason is English. @param {Outcome} latest */
export function hearOutcome(latest) {
  if (!latest.reason || LANGUAGE === "en") return showOutcome(latest);
  clearTimeout(asking);
  ask();
}

/** @param {Outcome} latest */
function showOutcome(latest) {
  // An answer that was slow to arrive must not undo a newer one.
  const [was, now] = [outcome?.version ?? -1, latest.version ?? -1];
  if (now < was || (now === was && latest.status === "verifying")) return;
  const isNews = now > was || latest.status !== outcome?.status;
  outcome = latest;
  render();
  if (verdictIsKnown()) clearTimeout(asking);
  if (isNews && latest.status !== "verifying") summarise();
}

function verdictIsKnown() {
  return outcome?.version === ended?.ended_version && outcome?.status !== "verifying";
}

/** @param {number} place */
export function showRacePlace(place) {
  if (place === racePlace) return;
  racePlace = place;
  render();
}

async function summarise() {
  if (!ended || ended.round) return; // a showdown's comes with its results
  const [asked, turn] = [ended, ++summaries];
  const isLatest = () => ended === asked && turn === summaries;
  try {
    const response = await fetch(byId("game").dataset.summary ?? "", { cache: "no-store" });
    if (response.status >= 500) throw new Error(response.statusText);
    const latest = response.ok ? await response.json() : null;
    if (!isLatest()) return;
    summary = latest;
    render();
  } catch {
    setTimeout(() => isLatest() && summarise(), ASK_AGAIN_MS);
  }
}

/** The socket brings the result too, but that notice can be lost. */
async function ask() {
  const asked = ended;
  let waiting = true;
  try {
    const response = await fetch(inLanguage(resultUrl ?? ""), { cache: "no-store" });
    if (response.ok) {
      const latest = await response.json();
      waiting = latest.status === "verifying";
      showOutcome(latest);
    }
  } catch {
    // Offline for now.
  }
  if (waiting && ended === asked) asking = setTimeout(ask, ASK_AGAIN_MS);
}

function render() {
  if (!ended?.best) return;
  const score = describeScore(scoreOf(ended));
  const best = describeScore(ended.best);
  const notes = [
    score !== best && gettext("Your best stands: %(score)s.", { score: best }),
    ended.status === "closed" &&
      ended.cards_left !== ended.best.cards_left &&
      gettext(
        "That was your best ending, and it stands. The table is where you stopped, at %(cards)s cards left.",
        { cards: ended.cards_left },
      ),
    ended.status === "stuck" && byId("ending-note").dataset.stuck,
  ];
  const known = outcome?.version === ended.ended_version ? outcome : null;

  // Honours belong to the best ending, and are kept back while a worse one is on the table.
  const isBest = score === best;
  const moment = isBest ? momentOf(ended.best, known, summary, racePlace) : null;

  byId("ending").dataset.mood = moment?.mood ?? "plain";
  setText(byId("emblem"), moment?.emblem ?? "");
  setText(byId("ending-title"), moment?.title || plainTitle(ended));
  byId("honours").replaceChildren(
    ...(moment?.honours ?? []).map(({ text, earned }) =>
      make("li", earned ? "earned-it" : "", text),
    ),
  );
  showEarned();
  const isProud = Boolean(moment?.emblem);
  leadWith(isProud ? (resultUrl ? "share" : "another") : "review");
  if (isProud && mayCheer) {
    mayCheer = false;
    sound("won");
    celebrate(ended.status === "won");
  }
  setText(byId("ending-score"), score);
  setText(byId("ending-rank"), resultUrl ? describeOutcome(known) : "");
  byId("ending-rank").dataset.doubt = String(Boolean(known?.reason));
  setText(byId("ending-note"), notes.filter(Boolean).join(" "));
  setText(
    byId("ending-name"),
    outcome?.best ? gettext("You play as %(name)s", { name: outcome.best.name }) : "",
  );
}

function showEarned() {
  const accuracy = summary?.accuracy ?? null;
  setText(byId("earned-accuracy"), accuracy === null ? "–" : PERCENT.format(accuracy / 100));
  if (!resultUrl) return;
  const points = summary?.points ?? null;
  setText(byId("earned-points"), points === null ? "–" : `+${points}`);
  setText(byId("earned-streak"), String(outcome?.streak || "–"));
}

/** @param {State} state */
function plainTitle(state) {
  if (state.status === "stuck") return gettext("No more discards.");
  if (state.status === "won")
    return (racePlace ?? 1) === 1 ? gettext("You won!") : gettext("Cleared!");
  if (state.last !== "expire") return gettext("Finished.");
  return resultUrl ? gettext("The day is over.") : gettext("Time’s up.");
}

/** A closed game's result is its best ending, wherever the cards were left. @param {State} state */
function scoreOf(state) {
  return (state.status === "closed" && state.best) || state;
}

/** @param {{ cards_left: number, at_ms: number }} score */
function describeScore(score) {
  const time = formatTime(score.at_ms);
  return ngettext(
    "%(count)s card left in %(time)s",
    "%(count)s cards left in %(time)s",
    score.cards_left,
    { time },
  );
}

/** @param {Outcome | null} known */
function describeOutcome(known) {
  const reason = known?.reason ?? "";
  if (known?.status === "rejected") return gettext("Not counted. %(reason)s", { reason });
  if (known?.status === "held") return gettext("Held for a moderator. %(reason)s", { reason });
  if (known?.status === "disqualified") return gettext("Disqualified: %(reason)s", { reason });
  if (known?.status !== "verified" || !known.best) return gettext("Verifying…");
  if (known.best.rank === null) return gettext("✓ Verified. A bot takes no rank.");
  const place = { rank: known.best.rank, players: known.players };
  if (known.best.peeked) return gettext("✓ Verified: rank %(rank)s of %(players)s (peeked)", place);
  return gettext("✓ Verified: rank %(rank)s of %(players)s", place);
}
