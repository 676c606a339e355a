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
const MOST_TICKS = 17;

/**
 * @param {HTMLElement} chart
 * @param {Field} field
 */
export function drawHistogram(chart, { histogram, best, expert, me }) {
  chart.hidden = !histogram.length;
  const counts = new Map(histogram.map((bar) => [bar.cards_left, bar.players]));
  const marks = Object.entries({
    You: me?.cards_left,
    "Expert bot": expert?.cards_left,
    "Proven best": best,
  }).flatMap(([name, score]) => (score ? [{ name, score }] : []));
  const flagged = [...new Set(marks.map(({ score }) => score))].sort((a, b) => b - a);
  const most = Math.max(16, ...counts.keys(), ...flagged);
  const scores = Array.from({ length: most - FEWEST + 1 }, (_, index) => FEWEST + index);
  const tallest = Math.max(...counts.values());

  /** @param {number} score */
  const flagAt = (score) => {
    const names = marks.filter((mark) => mark.score === score).map(({ name }) => name);
    const leftward = (score - FEWEST) / scores.length > (names.length > 1 ? 0.45 : 0.65);
    const pole = make("div", "pole", make("span", leftward ? "leftward" : "", names.join(" · ")));
    pole.style.setProperty("--level", String(flagged.indexOf(score) + 1));
    return pole;
  };
  const columns = scores.map((score) => {
    const [bar, count] = [make("span", "bar"), counts.get(score) ?? 0];
    bar.style.height = count ? `max(3px, ${(100 * count) / tallest}%)` : "0";
    bar.title = `${count} left ${score} cards`;
    const column = make("div", score === me?.cards_left ? "yours" : "", bar);
    if (flagged.includes(score)) column.prepend(flagAt(score));
    if (score % Math.ceil(scores.length / MOST_TICKS) === 0) {
      column.append(make("span", "tick", String(score)));
    }
    return column;
  });
  chart.style.setProperty("--flags", String(flagged.length));
  chart.replaceChildren(
    make("div", "bars", ...columns),
    make("div", "legend", "Players, by cards left"),
  );
  const spoken = histogram.map((bar) => `${bar.players} left ${bar.cards_left}`).join(", ");
  const marked = marks.map(({ name, score }) => `${name}: ${score}`).join(". ");
  chart.setAttribute("aria-label", `Cards left. ${marked}. Of the players, ${spoken}.`);
}
