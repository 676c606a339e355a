// How many players left each number of cards, with the visitor, the expert and the best marked.

import { gettext, ngettext } from "../site/i18n.js";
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
 * @param {boolean} ofBots
 */
export function drawHistogram(chart, { histogram, best, expert, me }, ofBots) {
  chart.hidden = !histogram.length;
  const counts = new Map(histogram.map((bar) => [bar.cards_left, bar.players]));
  const marks = [
    { name: gettext("You"), score: me?.cards_left },
    { name: gettext("Expert bot"), score: expert?.cards_left },
    { name: gettext("Proven best"), score: best },
  ].flatMap(({ name, score }) => (score ? [{ name, score }] : []));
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
    // Translators: How many players ended with that many cards.
    bar.title = ngettext(
      "%(count)s left %(cards)s cards",
      "%(count)s left %(cards)s cards",
      count,
      { cards: score },
    );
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
    make(
      "div",
      "legend",
      ofBots ? gettext("Bots, by cards left") : gettext("Players, by cards left"),
    ),
  );
  const bars = histogram.map(({ players, cards_left: cards }) =>
    // Translators: How many players ended with that many cards. It is read out in a list.
    ngettext("%(count)s left %(cards)s", "%(count)s left %(cards)s", players, { cards }),
  );
  const spoken = {
    marks: marks.map(({ name, score }) => `${name}: ${score}`).join(". "),
    bars: bars.join(", "),
  };
  // Translators: A chart, read out. The marks are like "You: 7", and the bars like "3 left 7".
  chart.setAttribute(
    "aria-label",
    gettext("Cards left. %(marks)s. Of the players, %(bars)s.", spoken),
  );
}
