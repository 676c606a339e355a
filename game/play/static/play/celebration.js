// A fountain of suits from the top cards.

import { suitPicture } from "./card-face.js";
import { byId, stillness } from "./elements.js";

const PIECES = { win: 22, honour: 8 };
const COLOURS = ["#f2c14e", "#fffdf7", "#ff7a70", "#ffe199"];

/** @param {boolean} isWin Any other honour gets a smaller one. */
export function celebrate(isWin) {
  if (stillness.matches) return;
  for (const card of document.querySelectorAll(".column .card:last-child")) {
    const { x, y, width, height } = card.getBoundingClientRect();
    const suit = card.getAttribute("data-card")?.[1] ?? "S";
    for (let piece = 0; piece < (isWin ? PIECES.win : PIECES.honour); piece++) {
      toss(suit, COLOURS[piece % COLOURS.length], x + width / 2, y + height / 2, width);
    }
  }
}

/**
 * @param {string} suit
 * @param {string} colour
 * @param {number} x
 * @param {number} y
 * @param {number} scale A card's width.
 */
function toss(suit, colour, x, y, scale) {
  const piece = document.createElement("span");
  piece.innerHTML = suitPicture(suit);
  piece.style.color = colour;
  piece.style.width = `${scale * (0.14 + 0.2 * Math.random())}px`;
  byId("confetti").append(piece);

  const [drift, rise, spin] = [
    Math.random() * innerWidth * 1.4 - innerWidth * 0.2 - x,
    Math.random() * y,
    Math.random() - 0.5,
  ];
  const fall = innerHeight - y + scale;
  // A thrown thing's path, as a dozen straight steps.
  const frames = Array.from({ length: 13 }, (_, step) => {
    const time = step / 12;
    const drop = (fall + 4 * rise) * time * time - 4 * rise * time;
    return {
      translate: `${x + drift * time * (2 - time)}px ${y + drop}px`,
      rotate: `${3 * spin * time}turn`,
      opacity: 1,
    };
  });
  const timing = { duration: 1500 + 1400 * Math.random(), delay: 500 * Math.random() };
  piece.animate(frames, timing).onfinish = () => piece.remove();
}
