// What a screen reader is told as the game goes on.

/** @import { State } from "./messages.js" */

import { cardName } from "./card-face.js";
import { byId } from "./elements.js";

/**
 * Say what the last action did, and what shows now.
 * @param {State} state
 * @param {State | null} previous
 */
export function announce(state, previous) {
  if (state.round?.ready) return; // the table's message says so
  const [kind, source, target] = state.last ?? "";
  const tops = state.columns.map((cards) =>
    cards.length ? cardName(cards[cards.length - 1]) : "empty",
  );
  /** @type {Record<string, string>} */
  const deeds = {
    d: state.round ? `Round ${state.round.number}.` : `Dealt, ${state.stock / 4} left.`,
    m: `Moved ${tops[Number(target) - 1]} from column ${source} to ${target}.`,
    u: previous?.round?.ready ? "Not ready." : "Undone.",
    x: `Discarded ${cardName(state.discard ?? "")}.`,
  };
  // An ending has its own words, and auto-finish has moved the cards that these would name.
  if (state.status === "playing") speak(`${deeds[kind] ?? ""} On top: ${tops.join(", ")}.`);
}

/** @param {State} state */
export function readTable(state) {
  const columns = state.columns.map((cards, index) => {
    const names = cards.map(cardName).reverse().join(", over ");
    return `Column ${index + 1}: ${names || "empty"}.`;
  });
  speak(`${columns.join(" ")} ${state.stock / 4} deals left.`);
}

/**
 * A new element each time, so that the same words twice running are spoken twice.
 * @param {string} text
 */
export function speak(text) {
  const line = document.createElement("span");
  line.textContent = text.trim();
  byId("spoken").replaceChildren(line);
}
