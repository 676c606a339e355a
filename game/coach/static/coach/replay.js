// Stepping through a reviewed game, or the better line. The server sends every frame.

/** @import { Frame, Moves } from "./review.js" */

import { cardName, cardPicture } from "../play/card-face.js";
import { byId, setText } from "../play/elements.js";
import { drawChart } from "./chart.js";

/** @type {Moves} */
const moves = JSON.parse(byId("moves").textContent ?? "");
const turn = moves.turning_point?.step;
const slider = /** @type {HTMLInputElement} */ (byId("step"));
const form = /** @type {HTMLFormElement} */ (byId("replay"));
const columns = [...moves.played, ...moves.better].flatMap((frame) => frame.columns);
const tallest = Math.max(...columns.map((cards) => cards.length));

/** @type {"played" | "better"} */
let line = history.state?.line ?? "played";
/** Back from a retry returns to the same place. @type {number} */
let step = history.state?.step ?? turn ?? 0;
/** @type {(step: number | null) => void} */
let moveCursor = () => {};

byId("frame").style.setProperty("--tallest", String(Math.max(tallest, 3)));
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

slider.addEventListener("input", () => show(slider.valueAsNumber));
byId("back").addEventListener("click", () => show(step - 1));
byId("forward").addEventListener("click", () => show(step + 1));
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
addEventListener("keydown", (event) => {
  const stride = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const held = event.altKey || event.ctrlKey || event.metaKey;
  if (stride && !held && !(event.target instanceof HTMLInputElement)) show(step + stride);
});

/** @param {number} wanted */
function show(wanted) {
  const frames = moves[line];
  step = Math.min(Math.max(wanted, 0), frames.length - 1);
  const frame = frames[step];
  slider.max = String(frames.length - 1);
  slider.value = String(step);
  slider.setAttribute("aria-valuetext", `Move ${step} of ${slider.max}, round ${frame.round}`);
  for (const radio of form.querySelectorAll("input[name=line]")) {
    if (radio instanceof HTMLInputElement) radio.checked = radio.value === line;
  }

  drawFrame(frame, frame.move ?? "");
  const where = `Round ${frame.round} · move ${step} of ${slider.max}`;
  const best = moves.reachable[line === "played" ? step : 0];
  setText(byId("where"), `${where} · ${best === 4 ? "a win" : `${best} left`} in reach`);
  const isMistake = line === "played" && moves.later_mistakes.includes(step);
  const mark = step === turn ? "Turning point. " : isMistake ? "Mistake. " : "";
  setText(byId("caption"), mark + caption(frame, best));
  byId("caption").classList.toggle("turn", Boolean(mark));
  byId("back").setAttribute("aria-disabled", String(step === 0));
  byId("forward").setAttribute("aria-disabled", String(!frame.move));
  byId("retry").setAttribute("aria-disabled", String(!frame.playing));
  moveCursor(line === "played" || step <= (turn ?? 0) ? step : null);
}

/**
 * @param {Frame} frame
 * @param {string} move The one to come, whose card and target are marked.
 */
function drawFrame(frame, move) {
  const [source, target] = [...move.slice(1)].map((digit) => Number(digit) - 1);
  [...byId("frame").querySelectorAll(".pile")].forEach((pile, index) => {
    const codes = frame.columns[index];
    pile.innerHTML = codes.map(cardPicture).join("");
    pile.setAttribute(
      "aria-label",
      `Column ${index + 1}: ${codes.map(cardName).join(", ") || "empty"}`,
    );
    pile.classList.toggle("source", index === source);
    pile.classList.toggle("target", index === target);
  });
  setText(byId("deals"), `${frame.stock / 4} left`);
  byId("deals").classList.toggle("source", move === "d");
  byId("deals").classList.toggle("spent", frame.stock === 0);
}

/**
 * @param {Frame} frame
 * @param {number} best The best score in reach there.
 */
function caption(frame, best) {
  if (frame.move) return `Next: ${frame.text}.`;
  if (frame.playing)
    return `Stopped, with ${frame.columns.flat().length + frame.stock} cards left.`;
  return best === 4 ? "Won." : `No more discards, with ${best} cards left.`;
}
