// A day's board, kept up to date. The socket brings what everyone shares: the counts and the first
// page's rows. The visitor's own row is fetched with the page, less often.

/** @import { Field } from "./histogram.js" */

import { byId, setText } from "../play/elements.js";
import { follow, liveParts } from "../site/feed.js";
import { ngettext } from "../site/i18n.js";
import { drawHistogram } from "./histogram.js";
import { followLeague } from "./league.js";

const FETCH_PAUSE_MS = 5000;
const VERIFYING_PAUSE_MS = 1500;

const { socket: path, url, player, top, league, bots } = byId("board").dataset;
const ofBots = bots !== undefined;

/** @type {Field} */
let field;
let seen = "";
// The URL has the date, since after midnight /leaderboard/ is another day's.
const parts = liveParts(url + location.search, readSheet);

readSheet();
if (path) follow(path, update, lost);
if (league) followLeague(league, parts);

/** @param {boolean} dayHasClosed */
function lost(dayHasClosed) {
  byId("playing").classList.remove("live");
  if (!dayHasClosed) return;
  // Its page is another one now, with the deck and the replays. One that never was live would loop.
  if (!seen) return parts.refresh();
  history.replaceState(null, "", url + location.search);
  location.reload();
}

function readSheet() {
  field = JSON.parse(byId("field").textContent ?? "");
  drawHistogram(byId("histogram"), field, ofBots);
  if (document.querySelector('[data-status="verifying"]')) parts.refresh(VERIFYING_PAUSE_MS);
}

/**
 * @param {Field & { players: number, playing: number, pages: number, latest: number | null,
 *   html?: string }} board
 */
function update({ players, playing, pages, latest, html, histogram, best, expert }) {
  byId("playing").classList.add("live");
  setText(byId("playing"), ngettext("%(count)s playing now", "%(count)s playing now", playing));
  const scores = JSON.stringify([histogram, latest]);
  if (html === undefined && scores === seen) return;
  seen = scores;
  if (league) return;

  setText(
    byId("players"),
    ofBots
      ? ngettext("%(count)s bot", "%(count)s bots", players)
      : ngettext("%(count)s player", "%(count)s players", players),
  );
  field = { ...field, histogram, best, expert };
  drawHistogram(byId("histogram"), field, ofBots);
  const rows = /** @type {HTMLElement} */ (byId("sheet").querySelector(".top"));
  if (top !== undefined && html !== undefined) {
    parts.edit(() => {
      rows.innerHTML = html;
    }, FETCH_PAUSE_MS);
    if (players) document.getElementById("nobody")?.remove();
  }
  const mine = rows.querySelector(`[data-player="${player}"]`);
  mine?.classList.add("mine");

  const ownIsShown = !player || (mine && field.me && !document.querySelector("#around, .verdict"));
  const samePages = String(pages) === byId("sheet").dataset.pages;
  const hasEmptied = !players && !document.getElementById("nobody");
  if (top === undefined || !ownIsShown || !samePages || hasEmptied) parts.refresh(FETCH_PAUSE_MS);
}
