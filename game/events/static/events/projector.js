// An event on a big screen. It never reloads, so it stays in full screen from start to podium.

/** @import { Event, Standing } from "./event.js" */

import { byId, setText } from "../play/elements.js";
import { fillList } from "../races/show-parts.js";
import { make } from "../site/making.js";
import { followEvent, hasEnded, standingRows } from "./following.js";
import { showStage } from "./stage.js";
import { gettext, ngettext } from "../site/i18n.js";
import { nameOf } from "../races/wording.js";

const ON_THE_PODIUM = 3;

followEvent(JSON.parse(byId("event-state").textContent ?? ""), (event) => {
  const { phase, deal, deals, standings } = event;
  byId("projector").dataset.phase = phase;
  setText(byId("title"), event.has_default_title ? gettext("Daily showdown") : event.title);
  setText(byId("progress"), describe(event));
  const canJoin = deal < deals && phase !== "off" && !hasEnded(event);
  const other = hasEnded(event) ? gettext("Scan for the results") : gettext("Scan to watch");
  setText(byId("invitation"), canJoin ? gettext("Scan to join") : other);
  showStage(event);

  const isFinal = phase === "finished";
  byId("totals").hidden = !standings.length;
  setText(byId("totals-title"), isFinal ? gettext("Final standings") : gettext("Points so far"));
  byId("podium").hidden = !isFinal;
  fillList("podium", standings.slice(0, ON_THE_PODIUM).map(stepOf));
  fillList("standings", standingRows(standings));
});

/** @param {Event} event */
function describe({ phase, deal, deals }) {
  return {
    upcoming: ngettext(
      "A live showdown of %(count)s deal",
      "A live showdown of %(count)s deals",
      deals,
    ),
    off: gettext("This event has been called off."),
    playing: gettext("Deal %(deal)s of %(deals)s", { deal, deals }),
    break: gettext("Deal %(deal)s of %(deals)s is over", { deal, deals }),
    finished: gettext("That’s the event!"),
    missed: gettext("This event was missed: the site was down at its time."),
    empty: gettext("Nobody came to this event."),
  }[phase];
}

/** @param {Standing} standing */
function stepOf(standing) {
  const [name, rank] = [nameOf(standing), standing.rank];
  return make("li", "", make("bdi", "", name), make("span", `step rank-${rank}`, String(rank)));
}
