// Puts the cards where a state says they are. CSS does the placing; each card then glides
// from wherever it was, so animation needs no knowledge of what was played.

/** @import { State } from "./messages.js" */
/** @typedef {Pick<State, "columns" | "stock" | "discard">} Frame */

import { cardFace } from "./card-face.js";
import { byId } from "./elements.js";

const GLIDE_MS = 200;
const AUTO_FINISH_STEP_MS = 170;

const columns = /** @type {HTMLElement[]} */ ([...byId("columns").children]);
const stock = byId("stock");
const discards = byId("discards");
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** The cards in the columns. @type {Map<string, HTMLElement>} */
const cards = new Map();
/** @type {Frame | null} */
let shown = null;
let nextFrame = 0;

/**
 * Show the state's cards, playing out auto-finish a discard at a time.
 * @param {State} state
 * @param {() => void} drawn Called after each frame.
 * @param {() => void} settled Called once the state itself is showing.
 */
export function lay(state, drawn, settled) {
  clearTimeout(nextFrame);
  const frames = shown && !stillness.matches ? framesBefore(state) : [];
  const step = () => {
    const frame = frames.shift();
    draw(frame ?? state);
    drawn();
    if (frame) nextFrame = setTimeout(step, AUTO_FINISH_STEP_MS);
    else settled();
  };
  step();
}

/**
 * The table before each of auto-finish's discards.
 * @param {State} state
 * @returns {Frame[]}
 */
function framesBefore(state) {
  return state.auto.map((_, index) => {
    const table = state.columns.map((column) => [...column]);
    for (const { move, card } of state.auto.slice(index).reverse()) {
      table[Number(move[1]) - 1].push(card);
    }
    const played = [...cards.keys()].find((card) => !table.flat().includes(card));
    const discard = state.auto[index - 1]?.card ?? played ?? shown?.discard ?? null;
    return { columns: table, stock: 0, discard };
  });
}

/** @param {Frame} frame */
function draw(frame) {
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
  /** @type {[HTMLElement, DOMRect, number][]} */
  const arrivals = [];
  frame.columns.forEach((codes, index) => {
    columns[index].style.setProperty("--count", String(codes.length));
    codes.forEach((code, height) => {
      const card = cards.get(code) ?? makeCard(code);
      card.style.setProperty("--height", String(height));
      // The column's first child is its slot.
      const there = columns[index].children[height + 1];
      if (there === card) return;
      columns[index].insertBefore(card, there ?? null);
      arrivals.push([card, before.get(code) ?? source, !before.has(code) && dealt ? 35 * index : 0]);
    });
  });
  for (const [card, from, delay] of arrivals) glide(card, from, delay);

  shown = frame;
  for (const [code] of gone) {
    const copy = picture(code);
    (undealt ? stock : discards).append(copy);
    glide(copy, before.get(code) ?? source, 0).then(() => {
      copy.remove();
      showDiscard();
    });
  }
  if (!gone.length) showDiscard();
}

function showDiscard() {
  discards.querySelector(".resting")?.remove();
  if (!shown?.discard) return;
  const top = picture(shown.discard);
  top.classList.add("resting");
  discards.prepend(top);
}

/** @param {string} code */
function makeCard(code) {
  const card = document.createElement("button");
  card.className = "card";
  card.dataset.card = code;
  card.innerHTML = cardFace(code);
  cards.set(code, card);
  return card;
}

/**
 * A card that can't be played.
 * @param {string} code
 */
function picture(code) {
  const card = document.createElement("span");
  card.className = "card";
  card.innerHTML = cardFace(code);
  return card;
}

/**
 * @param {HTMLElement} card Already in its new place.
 * @param {DOMRect} from
 * @param {number} delay
 */
async function glide(card, from, delay) {
  if (stillness.matches) return;
  for (const animation of card.getAnimations()) animation.finish();
  const to = card.getBoundingClientRect();
  const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`;
  const flying = { transformOrigin: "0 0", zIndex: 5 };
  const flight = card.animate(
    [
      { ...flying, transform: start },
      { ...flying, transform: "none" },
    ],
    { duration: GLIDE_MS, delay, easing: "cubic-bezier(.2, .7, .3, 1)", fill: "backwards" },
  );
  await flight.finished.catch(() => {});
}
