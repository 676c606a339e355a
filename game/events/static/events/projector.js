// An event on a big screen. It never reloads, so it stays in full screen from start to podium.

/** @import { Event, Standing } from "./event.js" */

import { byId, setText } from "../play/elements.js";
import { fillList } from "../races/show-parts.js";
import { make } from "../site/making.js";
import { followEvent, hasEnded, standingRows } from "./following.js";
import { showStage } from "./stage.js";

const ON_THE_PODIUM = 3;

followEvent(JSON.parse(byId("event-state").textContent ?? ""), (event) => {
  const { phase, deal, deals, standings } = event;
  byId("projector").dataset.phase = phase;
  setText(byId("title"), event.title);
  setText(byId("progress"), describe(event));
  const canJoin = deal < deals && phase !== "off" && !hasEnded(event);
  const other = hasEnded(event) ? "Scan for the results" : "Scan to watch";
  setText(byId("invitation"), canJoin ? "Scan to join" : other);
  showStage(event);

  const isFinal = phase === "finished";
  byId("totals").hidden = !standings.length;
  setText(byId("totals-title"), isFinal ? "Final standings" : "Points so far");
  byId("podium").hidden = !isFinal;
  fillList("podium", standings.slice(0, ON_THE_PODIUM).map(stepOf));
  fillList("standings", standingRows(standings));
});

/** @param {Event} event */
function describe({ phase, deal, deals }) {
  return {
    upcoming: `A live showdown of ${deals} deal${deals === 1 ? "" : "s"}`,
    off: "This event has been called off.",
    playing: `Deal ${deal} of ${deals}`,
    break: `Deal ${deal} of ${deals} is over`,
    finished: "That’s the event!",
    missed: "This event was missed: the site was down at its time.",
    empty: "Nobody came to this event.",
  }[phase];
}

/** @param {Standing} standing */
function stepOf({ name, rank }) {
  return make("li", "", make("bdi", "", name), make("span", `step rank-${rank}`, String(rank)));
}
