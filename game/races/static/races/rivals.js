// A row of tiles, one for each rival, with how far they have got.

/** @import { Rival } from "./race.js" */

import { setText } from "../play/elements.js";
import { make } from "../site/making.js";

/** @typedef {{ name: string, cards_left?: number, note: string, mark?: string }} Tile */

const narrow = matchMedia("(max-width: 50rem)");

/**
 * @param {HTMLElement} list
 * @param {Tile[]} tiles
 */
export function showTiles(list, tiles) {
  if (list.children.length !== tiles.length) list.replaceChildren(...tiles.map(blankTile));
  for (const [index, tile] of tiles.entries()) {
    const item = /** @type {HTMLElement} */ (list.children[index]);
    const [name, count, note] = item.children;
    setText(name, tile.name);
    setText(/** @type {Element} */ (count.firstElementChild), String(tile.cards_left ?? ""));
    setText(note, tile.note);
    item.dataset.mark = tile.mark ?? "";
    item.style.setProperty("--done", String((52 - (tile.cards_left ?? 52)) / 48));
  }
}

/**
 * Where a racer stands now, from 1: by cards left, and then by the time of those who are done.
 * @param {Rival} racer
 * @param {Rival[]} field
 */
export function placeOf(racer, field) {
  const time = (/** @type {Rival} */ each) => each.time_ms ?? Number.MAX_SAFE_INTEGER;
  const ahead = field.filter(
    (each) => (each.cards_left - racer.cards_left || time(each) - time(racer)) < 0,
  );
  return ahead.length + 1;
}

/**
 * @param {Rival} rival
 * @param {Rival[]} field
 * @returns {Tile}
 */
export function tileOf(rival, field) {
  const { name: whole, bot, cards_left, state, connected, round, undos, seat } = rival;
  const name = bot ? whole.replace(/ bot (?=\d)/, " ") : whole; // or the number is what gets cut
  const inFull = `Round ${round}${undos ? ` · ${undos} undo${undos === 1 ? "" : "s"}` : ""}`;
  const progress = undos && narrow.matches ? `R${round} ↶${undos}` : inFull;
  /** @type {[unknown, string][]} */
  const news = [
    [state === "won" && placeOf(rival, field) === 1, "Won"],
    [state === "won", "Cleared"],
    [seat === null, "Left"],
    [state === "finished", "Finished"],
    [!connected, "Disconnected"],
    [state === "stuck", "Stuck"],
  ];
  const note = news.find(([holds]) => holds)?.[1];
  return {
    name,
    cards_left,
    note: note ?? progress,
    mark: state === "won" ? state : note?.toLowerCase(),
  };
}

function blankTile() {
  const count = make("b", "", make("span", ""), make("span", "unseen", " cards left"));
  return make("li", "", make("bdi", ""), count, make("small", ""));
}
