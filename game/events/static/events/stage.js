// A deal as a watcher sees it: the timer, the leaders, and the last round that has closed.

/** @import { Event } from "./event.js" */

import { cardName, cardPicture } from "../play/card-face.js";
import { byId, setText } from "../play/elements.js";
import { choiceRows, fillList, leaderRows, showRound } from "../races/show-parts.js";
import { make } from "../site/making.js";
import { gettext, LANGUAGE, pgettext } from "../site/i18n.js";

const list = new Intl.ListFormat(LANGUAGE, { type: "unit", style: "short" });

/** @type {Event | null} */
let event = null;
let heardAt = 0;

setInterval(tick, 100);

/** @param {Event} latest */
export function showStage(latest) {
  [event, heardAt] = [latest, Date.now()];
  const { showdown } = latest;
  byId("stage").hidden = !showdown;
  if (!showdown) return;
  tick();
  const { recap, leaders } = showdown;
  fillList("leaders", leaderRows(leaders));
  byId("no-leaders").hidden = Boolean(recap);
  byId("last-round").hidden = !recap;
  if (!recap) return;
  setText(
    byId("table-title"),
    gettext("The leader’s table after round %(round)s", { round: recap.round }),
  );
  fillList("choices", choiceRows(recap));
  fillList("leaders-table", recap.leaders_table.map(pileOf));
  const empty = pgettext("a column", "empty");
  const tops = recap.leaders_table.map((cards) => cards.map(cardName).at(-1) ?? empty);
  // Translators: The top card of each column.
  const label = gettext("On top: %(cards)s.", { cards: list.format(tops) });
  byId("leaders-table").setAttribute("aria-label", label);
  const tallest = Math.max(...recap.leaders_table.map((cards) => cards.length));
  byId("leaders-table").style.setProperty("--tallest", String(tallest));
}

/** @param {string[]} cards */
function pileOf(cards) {
  const pile = make("span", "pile");
  pile.innerHTML = cards.map(cardPicture).join("") || '<span class="gap"></span>';
  return pile;
}

function tick() {
  if (!event?.showdown) return;
  const { showdown, closes_in_ms, opens_in_ms } = event;
  const left = (/** @type {number} */ ms) => Math.max(0, ms - (Date.now() - heardAt));
  showRound(showdown, showdown.round, closes_in_ms ? left(closes_in_ms) : null);
  const toStart = Math.ceil(left(opens_in_ms ?? 0) / 1000);
  setText(
    byId("round-place"),
    toStart ? gettext("Cards in %(seconds)s", { seconds: toStart }) : "",
  );
}
