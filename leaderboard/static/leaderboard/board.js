// A day's board, kept up to date. The socket brings what everyone shares: the counts and the first
// page's rows. What is the visitor's own is fetched again, less often.

/** @import { Field } from "./histogram.js" */

import { byId, setText } from "../play/elements.js";
import { follow } from "../site/feed.js";
import { drawHistogram } from "./histogram.js";

const FETCH_PAUSE_MS = 5000;
const VERIFYING_PAUSE_MS = 1500;

const { socket: path, url, player, top, league } = byId("board").dataset;

/** @type {Field} */
let field;
let fetchedAt = Number.NEGATIVE_INFINITY;
let fetching = 0;
/** Rises with each set of rows from the socket, which may be newer than a fetch under way. */
let pushes = 0;
let seen = "";

readSheet();
if (path) follow(path, update, () => byId("playing").classList.remove("live"));

function readSheet() {
  field = JSON.parse(byId("field").textContent ?? "");
  drawHistogram(byId("histogram"), field);
  if (document.querySelector('[data-status="verifying"]')) fetchSoon(VERIFYING_PAUSE_MS);
}

/** @param {Field & { players: number, playing: number, pages: number, html?: string }} board */
function update({ players, playing, pages, html, histogram, best, expert }) {
  byId("playing").classList.add("live");
  setText(byId("playing"), `${playing} playing now`);
  const scores = JSON.stringify(histogram);
  if (html === undefined && scores === seen) return;
  seen = scores;
  if (league !== undefined) return fetchSoon(FETCH_PAUSE_MS);

  setText(byId("players"), `${players} player${players === 1 ? "" : "s"}`);
  field = { ...field, histogram, best, expert };
  drawHistogram(byId("histogram"), field);
  const rows = /** @type {HTMLElement} */ (byId("sheet").querySelector(".top"));
  if (top !== undefined && html !== undefined) {
    pushes++;
    keepingFocus(() => {
      rows.innerHTML = html;
    });
    if (players) document.getElementById("nobody")?.remove();
  }
  const mine = rows.querySelector(`[data-player="${player}"]`);
  mine?.classList.add("mine");

  const ownIsShown = !player || (mine && field.me && !document.querySelector("#around, .verdict"));
  const samePages = String(pages) === byId("sheet").dataset.pages;
  if (top === undefined || !ownIsShown || !samePages) fetchSoon(FETCH_PAUSE_MS);
}

/** @param {number} pause Since the last time. */
function fetchSoon(pause) {
  if (!fetching)
    fetching = setTimeout(fetchSheet, Math.max(0, fetchedAt + pause - performance.now()));
}

async function fetchSheet() {
  // By its date, since after midnight this page's own address is another day's.
  if (document.hidden) return addEventListener("visibilitychange", fetchSheet, { once: true });
  [fetching, fetchedAt] = [0, performance.now()];
  const before = pushes;
  let page;
  try {
    const response = await fetch(url + location.search, { cache: "no-store" });
    if (response.status === 404) return location.reload(); // its page says why
    if (response.ok) page = new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    // Offline for now.
  }
  const sheet = page?.getElementById("sheet");
  if (!sheet || pushes !== before) fetchSoon(FETCH_PAUSE_MS);
  if (!sheet) return;
  setText(byId("players"), page?.getElementById("players")?.textContent ?? "");
  keepingFocus(() => byId("sheet").replaceWith(sheet));
  readSheet();
}

/** @param {() => void} change */
function keepingFocus(change) {
  const focused = byId("sheet").querySelector("a:focus")?.getAttribute("href");
  change();
  const link = [...byId("sheet").querySelectorAll("a")].find(
    (each) => each.getAttribute("href") === focused,
  );
  link?.focus({ preventScroll: true });
}
