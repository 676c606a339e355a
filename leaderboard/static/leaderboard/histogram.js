// How many players left each number of cards, with the visitor, the expert and the best marked.

import { make } from "../site/making.js";

/**
 * @typedef {object} Field
 * @property {{ cards_left: number, players: number }[]} histogram
 * @property {number | null} best
 * @property {{ cards_left: number } | null} expert
 * @property {{ cards_left: number } | null} me
 */

const FEWEST = 4;

/**
 * @param {HTMLElement} chart
 * @param {Field} field
 */
export function drawHistogram(chart, { histogram, best, expert, me }) {
  chart.hidden = !histogram.length;
  const counts = new Map(histogram.map((bar) => [bar.cards_left, bar.players]));
  const marks = Object.entries({
    "Proven best": best,
    "Expert bot": expert?.cards_left,
    You: me?.cards_left,
  }).flatMap(([name, score]) => (score ? [{ score, text: `${name}: ${score}` }] : []));
  const most = Math.max(20, ...counts.keys(), ...marks.map(({ score }) => score));
  const scores = Array.from({ length: most - FEWEST + 1 }, (_, index) => FEWEST + index);
  /** @param {number} score */
  const across = (score) => (score - FEWEST + 0.5) / scores.length;
  /** @type {(score: number, text: string) => HTMLElement} */
  const placed = (score, text) => {
    const label = make("span", "", text);
    label.style.left = `${100 * across(score)}%`;
    return label;
  };

  const tallest = Math.max(...counts.values());
  const bars = scores.map((score) => {
    const [bar, count] = [make("span", score === me?.cards_left ? "yours" : ""), counts.get(score)];
    bar.style.height = count ? `max(3px, ${(100 * count) / tallest}%)` : "0";
    bar.title = `${count} left ${score} cards`;
    return bar;
  });
  const ticks = scores.filter((score) => (score - FEWEST) % (most > 28 ? 8 : 4) === 0);
  const markers = marks.map(({ score, text }) => {
    const leftward = across(score) > 0.6;
    const label = placed(score, leftward ? `${text} ▲` : `▲ ${text}`);
    label.classList.toggle("leftward", leftward);
    return make("div", "line marker", label);
  });
  chart.replaceChildren(
    make("div", "line", "Players, by cards left"),
    make("div", "bars", ...bars),
    make("div", "line", ...ticks.map((score) => placed(score, String(score)))),
    ...markers,
  );
  const spoken = histogram.map((bar) => `${bar.players} left ${bar.cards_left}`).join(", ");
  const marked = marks.map(({ text }) => text).join(". ");
  chart.setAttribute("aria-label", `Cards left. ${marked}. Of the players, ${spoken}.`);
}
