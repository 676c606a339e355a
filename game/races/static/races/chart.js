// Everyone's cards left over the time of a race. Lines differ in dash as well as colour.

import { wholeSeconds } from "../play/times.js";

/** @typedef {{ track: [number, number][], time_ms: number | null, colour: number, mine: boolean }} Line */

const [HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [200, 26, 16, 8, 22];

const resizing = new ResizeObserver(([{ target }]) => draw(target));

export function drawChart() {
  const chart = document.getElementById("race-chart");
  resizing.disconnect();
  if (chart) resizing.observe(chart);
}

/** @param {Element} chart */
function draw(chart) {
  /** @type {Line[]} */
  const lines = JSON.parse(document.getElementById("tracks")?.textContent ?? "[]");
  const width = chart.clientWidth;
  const endOf = (/** @type {Line} */ line) =>
    Math.max(line.time_ms ?? 0, line.track.at(-1)?.[0] ?? 0);
  const longest = Math.max(10_000, ...lines.map(endOf));
  const x = (/** @type {number} */ ms) =>
    (LEFT + ((width - LEFT - RIGHT) * ms) / longest).toFixed(1);
  const y = (/** @type {number} */ cards) => TOP + ((HEIGHT - TOP - BOTTOM) * (52 - cards)) / 48;

  const grid = [52, 40, 28, 16, 4].map(
    (cards) => `<path class="grid" d="M${LEFT} ${y(cards)}H${width - RIGHT}"/>
      <text x="${LEFT - 6}" y="${y(cards) + 4}" text-anchor="end">${cards}</text>`,
  );
  const stride = 1000 * ([5, 15, 30].find((seconds) => longest <= 5000 * seconds) ?? 60);
  for (let ms = 0; ms <= longest; ms += stride) {
    grid.push(
      `<text x="${x(ms)}" y="${HEIGHT - 4}" text-anchor="middle">${wholeSeconds(ms)}</text>`,
    );
  }
  const paths = lines.map((line) => {
    const steps = line.track.map(([ms, cards]) => `H${x(ms)}V${y(cards)}`).join("");
    const [end, cards] = [x(endOf(line)), line.track.at(-1)?.[1] ?? 52];
    return `<g class="racer-${line.colour}${line.mine ? " mine" : ""}">
      <path class="track" d="M${LEFT} ${y(52)}${steps}H${end}"/><circle cx="${end}" cy="${y(cards)}" r="4"/></g>`;
  });
  chart.innerHTML = `<svg width="${width}" height="${HEIGHT}">${grid.join("")}${paths.reverse().join("")}</svg>`;
}

drawChart();
