// Puts the cards where a table says they are. CSS does the placing; each card then glides
// from wherever it was, so animation needs no knowledge of what was played.

/** @import { Table } from "./messages.js" */
/** @typedef {Pick<Table, "columns" | "stock" | "discard">} Frame */

import { cardFace } from "./card-face.js";
import { byId, columnElements, stillness } from "./elements.js";
import { isFaceDown } from "./forecast.js";

const GLIDE_MS = 220;
const DEAL_STAGGER_MS = 35;

const stock = byId("stock");
const discards = byId("discards");

/** The cards in the columns. @type {Map<string, HTMLElement>} */
const cards = new Map();
/** @type {Frame | null} */
let shown = null;

/** @param {Frame} frame */
export function lay(frame) {
  turnUp(frame);
  const before = new Map([...cards].map(([code, card]) => [code, card.getBoundingClientRect()]));
  const dealt = !shown || frame.stock < shown.stock;
  const undealt = shown !== null && frame.stock > shown.stock;
  const source = (dealt ? stock : discards).getBoundingClientRect();
  const present = new Set(frame.columns.flat());

  const gone = [...cards].filter(([code]) => !present.has(code));
  for (const [code, card] of gone) {
    card.remove();
    cards.delete(code);
  }
  const tallest = Math.max(...frame.columns.map((codes) => codes.length));
  byId("table").style.setProperty("--tallest", String(tallest));
  /** @type {[HTMLElement, DOMRect, number][]} */
  const arrivals = [];
  for (const [index, codes] of frame.columns.entries()) {
    const column = columnElements[index];
    column.style.setProperty("--count", String(codes.length));
    for (const [height, code] of codes.entries()) {
      const card = cards.get(code) ?? makeCard(code, dealt);
      card.style.setProperty("--height", String(height));
      const there = column.children[height + 1];
      if (there === card) continue;
      column.insertBefore(card, there ?? null);
      const delay = dealt && !before.has(code) ? DEAL_STAGGER_MS * index : 0;
      arrivals.push([card, before.get(code) ?? source, delay]);
    }
  }
  for (const [card, from, delay] of arrivals) {
    glide(card, from, delay);
    card.classList.toggle("down", isFaceDown(card.dataset.card ?? ""));
  }

  shown = frame;
  for (const [code] of gone) {
    const copy = picture(code);
    (undealt ? stock : discards).append(copy);
    glide(copy, before.get(code) ?? source, 0).then(() => {
      copy.remove();
      showDiscard();
    });
    copy.classList.toggle("down", undealt);
  }
  if (!discards.querySelector(".flying")) showDiscard();
}

/**
 * Hold a card away from its place.
 * @param {HTMLElement} card
 * @param {number} x
 * @param {number} y
 */
export function carry(card, x, y) {
  card.classList.add("carried");
  card.style.translate = `${x}px ${y}px`;
}

/** Let a carried card glide back, unless it has been played. @param {HTMLElement} card */
export function release(card) {
  if (card.isConnected && card.style.translate) glide(card, card.getBoundingClientRect(), 0);
}

/** Shake a column's top card, or the stock. @param {string} action */
export function refuse(action) {
  const column = columnElements[Number(action[1]) - 1];
  const element = action === "d" ? stock : column?.lastElementChild?.firstElementChild;
  if (stillness.matches) return;
  element?.animate({ rotate: ["0deg", "-3deg", "3deg", "-2deg", "0deg"] }, 260);
}

/**
 * Give the cards that were dealt face down the faces that `frame` has in their places.
 * @param {Frame} frame
 */
function turnUp(frame) {
  for (const [index, codes] of shown?.columns.entries() ?? []) {
    const [was, now] = [codes.at(-1) ?? "", frame.columns[index][codes.length - 1]];
    const card = cards.get(was);
    if (!card || !isFaceDown(was) || !now || cards.has(now)) continue;
    cards.delete(was);
    cards.set(now, card);
    card.dataset.card = now;
    card.children[0].innerHTML = cardFace(now);
    card.classList.remove("down");
  }
}

function showDiscard() {
  const resting = /** @type {HTMLElement | null} */ (discards.querySelector(".resting"));
  if (resting?.dataset.shows === shown?.discard) return;
  resting?.remove();
  if (!shown?.discard) return;
  const top = picture(shown.discard);
  top.classList.add("resting");
  top.dataset.shows = shown.discard;
  discards.prepend(top);
}

/**
 * @param {string} code
 * @param {boolean} fromStock
 */
function makeCard(code, fromStock) {
  const card = picture(code, "button");
  card.classList.toggle("down", fromStock);
  card.dataset.card = code;
  cards.set(code, card);
  return card;
}

/**
 * @param {string} code
 * @param {string} tag
 */
function picture(code, tag = "span") {
  const card = document.createElement(tag);
  card.className = "card";
  card.innerHTML = `<span class="leaf">${isFaceDown(code) ? "" : cardFace(code)}</span>`;
  return card;
}

/**
 * @param {HTMLElement} card Already in its new place.
 * @param {DOMRect} from
 * @param {number} delay
 */
async function glide(card, from, delay) {
  card.classList.remove("carried");
  card.style.translate = "";
  if (stillness.matches) return;
  for (const animation of card.getAnimations()) animation.cancel();
  const to = card.getBoundingClientRect();
  const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`;
  const flight = card.animate(
    { transform: [start, "none"] },
    { duration: GLIDE_MS, delay, easing: "cubic-bezier(.2, .7, .3, 1)", fill: "backwards" },
  );
  card.classList.add("flying");
  await flight.finished.catch(() => {});
  if (!card.getAnimations().length) card.classList.remove("flying");
}
