// Stepping through a reviewed game, or the better line. The server sends every frame.

/** @import { Moves } from "./review.js" */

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

  const where = `Round ${frame.round} · move ${step} of ${frames.length - 1}`;
  const best = moves.reachable[line === "played" ? step : 0];
  setText(byId("where"), `${where} · ${best === 4 ? "a win" : `${best} left`} in reach`);
  const isMistake = line === "played" && moves.later_mistakes.includes(step);
  const mark = step === turn ? "Turning point. " : isMistake ? "Mistake. " : "";
  setText(byId("caption"), mark + caption(frame));
  byId("caption").classList.toggle("turn", Boolean(mark));
  byId("retry").setAttribute("aria-disabled", String(!frame.playing));
  moveCursor(line === "played" || step <= (turn ?? 0) ? step : null);
}
