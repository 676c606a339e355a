// The chart of the best score still in reach, move by move. A win is at the top.

/** @import { Moves } from "./review.js" */

import { gettext, pgettext } from "../site/i18n.js";

const HEIGHT = 190;
const MARGIN = { top: 24, right: 12, bottom: 36, left: 34 };
const WORDS = {
  win: pgettext("chart's axis, 4 letters at most", "Win"),
  round: pgettext("chart's axis", "Round"),
  turn: gettext("Turning point"),
};

/**
 * Draw it at the element's width, so that its text is the same size on any screen.
 * @param {HTMLElement} element
 * @param {Moves} moves
 * @param {number} cardsLeft The score that the game ended with.
 * @param {(step: number) => void} chosen
 * @returns {(step: number | null) => void} Moves the cursor, or hides it.
 */
export function drawChart(element, moves, cardsLeft, chosen) {
  const values = moves.reachable;
  const width = element.clientWidth;
  const [floor, span] = [HEIGHT - MARGIN.bottom, width - MARGIN.left - MARGIN.right];
  const [last, worst] = [Math.max(values.length - 1, 1), Math.max(cardsLeft + 1, 8)];
  /** @type {(step: number) => number} */
  const x = (step) => MARGIN.left + (span * step) / last;
  /** @type {(cards: number) => number} */
  const y = (cards) => MARGIN.top + ((floor - MARGIN.top) * (cards - 4)) / (worst - 4);

  const parts = [];
  const tick = Math.ceil((worst - 4) / 5);
  for (let cards = 4; cards <= worst; cards += tick) {
    parts.push(`<path class="grid" d="M${x(0)} ${y(cards)}H${x(last)}"/>
      <text x="${x(0) - 6}" y="${y(cards) + 4}" text-anchor="end">${cards === 4 ? WORDS.win : cards}</text>`);
  }
  let labelled = -Infinity;
  moves.played.forEach((frame, step) => {
    if (step && frame.round === moves.played[step - 1].round) return;
    parts.push(`<path class="tick" d="M${x(step)} ${floor}v5"/>`);
    if (x(step) - labelled < 19) return;
    labelled = x(step);
    parts.push(`<text x="${x(step)}" y="${floor + 18}" text-anchor="middle">${frame.round}</text>`);
  });
  parts.push(
    `<text x="${x(last / 2)}" y="${HEIGHT - 3}" text-anchor="middle">${WORDS.round}</text>`,
  );

  const steps = values.map((cards, step) => `${step ? "L" : "M"}${x(step)} ${y(cards)}`);
  // A game that was given up ends with a drop to its score.
  const line = `${steps.join("")}V${y(cardsLeft)}H${x(last)}`;
  parts.push(`<path class="area" d="${line}V${floor}H${x(0)}z"/><path class="line" d="${line}"/>`);
  parts.push(`<path class="cursor" d="M0 ${MARGIN.top - 4}V${floor}"/>`);
  for (const step of moves.later_mistakes) {
    parts.push(`<circle class="mistake" cx="${x(step)}" cy="${y(values[step])}" r="5"/>`);
  }
  if (moves.turning_point) {
    const [at, level] = [x(moves.turning_point.step), y(values[0])];
    const room = 3.55 * WORDS.turn.length; // about half of its width
    const middle = Math.min(Math.max(at, room), width - room);
    parts.push(`<circle class="turn" cx="${at}" cy="${level}" r="6"/>
      <text class="turn" x="${middle}" y="${level - 11}" text-anchor="middle">${WORDS.turn}</text>`);
  }
  element.innerHTML = `<svg width="${width}" height="${HEIGHT}" aria-hidden="true">${parts.join("")}</svg>`;

  element.onclick = (event) => {
    const along = (event.clientX - element.getBoundingClientRect().left - MARGIN.left) / span;
    // A finger is wider than a move, so a tap near a mark means that mark.
    const marks = [moves.turning_point?.step ?? [], moves.later_mistakes].flat();
    const away = (/** @type {number} */ step) => Math.abs(step / last - along) * span;
    const [nearest] = marks.filter((step) => away(step) < 10).sort((a, b) => away(a) - away(b));
    chosen(nearest ?? Math.round(along * last));
  };
  const cursor = /** @type {SVGElement} */ (element.querySelector(".cursor"));
  return (step) => {
    cursor.setAttribute("visibility", step === null ? "hidden" : "visible");
    cursor.setAttribute("transform", `translate(${x(step ?? 0)})`);
  };
}
