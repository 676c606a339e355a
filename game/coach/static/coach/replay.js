// Stepping through a reviewed game, or the better line. The server sends every frame.

/** @import { Moves } from "./review.js" */

import { gettext } from "../site/i18n.js";
import { byId, setText } from "../play/elements.js";
import { drawChart } from "./chart.js";
import { caption, offerSteps, showStep } from "./frame.js";

/** @type {Moves} */
const moves = JSON.parse(byId("moves").textContent ?? "");
const turn = moves.turning_point?.step;
const form = /** @type {HTMLFormElement} */ (byId("replay"));

/** @type {"played" | "better"} */
let line = history.state?.line ?? "played";
/** Back from a retry returns to the same place. @type {number} */
let step = history.state?.step ?? turn ?? 0;
/** @type {(step: number | null) => void} */
let moveCursor = () => {};

offerSteps([...moves.played, ...moves.better], show);
new ResizeObserver(() => {
  moveCursor = drawChart(
    byId("chart"),
    moves,
    Number(byId("chart").dataset.cardsLeft),
    (chosen) => {
      line = "played";
      show(chosen);
    },
  );
  show(step);
}).observe(byId("chart"));

form.addEventListener("change", (event) => {
  const input = /** @type {HTMLInputElement} */ (event.target);
  if (input.name !== "line") return;
  line = input.value === "better" ? "better" : "played";
  show(turn ?? 0); // where the two part
});
form.addEventListener("submit", (event) => {
  if (moves[line][step].playing) history.replaceState({ line, step }, "");
  else event.preventDefault();
});

/** @param {number} wanted */
function show(wanted) {
  const frames = moves[line];
  step = showStep(frames, wanted);
  const frame = frames[step];
  for (const radio of form.querySelectorAll("input[name=line]")) {
    if (radio instanceof HTMLInputElement) radio.checked = radio.value === line;
  }

  const place = { round: frame.round, move: step, total: frames.length - 1 };
  const where = gettext("Round %(round)s · move %(move)s of %(total)s", place);
  const cards = moves.reachable[line === "played" ? step : 0];
  const best =
    cards === 4 ? gettext("a win in reach") : gettext("%(cards)s left in reach", { cards });
  setText(byId("where"), `${where} · ${best}`);
  const isMistake = line === "played" && moves.later_mistakes.includes(step);
  const mark = step === turn ? gettext("Turning point.") : isMistake ? gettext("Mistake.") : "";
  setText(byId("caption"), `${mark} ${caption(frame)}`.trim());
  byId("caption").classList.toggle("turn", Boolean(mark));
  byId("retry").setAttribute("aria-disabled", String(!frame.playing));
  moveCursor(line === "played" || step <= (turn ?? 0) ? step : null);
}
