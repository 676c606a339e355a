// Turns fingers and the mouse into taps, holds and drops. Each pointer is followed on its own,
// so two thumbs can overlap.

/** @import { Tap } from "./taps.js" */

import { byId, columnElements } from "./elements.js";
import { isFaceDown } from "./forecast.js";
import { carry, release } from "./layout.js";

/** The gap between one tap's lift and the next one's press. */
const DOUBLE_TAP_MS = 200;
const HOLD_MS = 450;
const DRAG_PX = 7;
/** A quick press is still a tap if it strays less than this share of a card's width. */
const WOBBLE = 0.4;

/**
 * @typedef {object} Player
 * @property {(tap: Tap) => void} tap
 * @property {() => boolean} hasSelection
 * @property {(card: string) => boolean} canMove
 * @property {(card: string | undefined) => void} dragging
 */

/**
 * @typedef {object} Press
 * @property {PointerEvent} down
 * @property {HTMLElement} area A column, or the stock.
 * @property {Tap} tap
 * @property {HTMLElement} [card] The top card, if that is what was pressed.
 * @property {number} strayed
 * @property {boolean} held
 * @property {number} timer
 */

/** @param {Player} player */
export function listenToPointers(player) {
  /** @type {Map<number, Press>} */
  const presses = new Map();
  /** @type {{ area: HTMLElement, at: number } | null} */
  let lastTap = null;
  let liftedAt = Number.NEGATIVE_INFINITY;
  let clicksInARow = 0;

  for (const area of [...columnElements, byId("stock")]) {
    area.addEventListener("pointerdown", (event) => press(area, event));
    area.addEventListener("pointermove", drag);
    area.addEventListener("pointerup", lift);
    area.addEventListener("pointercancel", (event) => end(event.pointerId));
    area.addEventListener(
      "lostpointercapture",
      (event) => event.target === area && end(event.pointerId),
    );
    area.addEventListener("mousedown", (event) => {
      clicksInARow = event.detail;
    });
    area.addEventListener("contextmenu", (event) => event.preventDefault());
    // A key or a screen reader clicks without any pointer.
    area.addEventListener("click", (event) => {
      if (event.detail && event.timeStamp - liftedAt < 600) return;
      const button = /** @type {Element} */ (event.target).closest("button");
      if (button) player.tap(tapOn(area, button));
    });
  }
  addEventListener("keydown", (event) => event.key === "Escape" && endAll());
  addEventListener("blur", endAll);

  /**
   * @param {HTMLElement} area
   * @param {PointerEvent} down
   */
  function press(area, down) {
    const button = buttonAt(area, down);
    const tap = button ? tapOn(area, button) : {};
    const card = tap.card && button === area.lastElementChild ? (button ?? undefined) : undefined;
    const isRightClick = down.button === 2 || (down.button === 0 && down.ctrlKey); // as on a Mac
    if (isRightClick && card) player.tap({ ...tap, hold: true });
    if (isRightClick || down.button !== 0) return;
    if ([...presses.values()].some((each) => each.area === area)) return;

    const timer = setTimeout(() => {
      const current = presses.get(down.pointerId);
      // Where the card can't move, a slow tap is only a tap.
      if (!current || !card || current.strayed > 2 * DRAG_PX || !player.canMove(tap.card ?? ""))
        return;
      current.held = true;
      player.tap({ ...tap, hold: true });
    }, HOLD_MS);
    presses.set(down.pointerId, { down, area, tap, card, strayed: 0, held: false, timer });
    area.setPointerCapture(down.pointerId);
  }

  /** @param {PointerEvent} event */
  function drag(event) {
    const current = presses.get(event.pointerId);
    if (!current) return;
    const [x, y] = [event.clientX - current.down.clientX, event.clientY - current.down.clientY];
    const wasDragging = current.strayed > DRAG_PX;
    current.strayed = Math.max(current.strayed, Math.hypot(x, y));
    if (!current.card || current.strayed <= DRAG_PX) return;
    if (!wasDragging) player.dragging(current.tap.card);
    carry(current.card, x, y);
  }

  /** @param {PointerEvent} event */
  function lift(event) {
    liftedAt = event.timeStamp;
    drag(event);
    const current = presses.get(event.pointerId);
    if (!current) return;
    const { area, card, tap } = current;
    const isQuick = event.timeStamp - current.down.timeStamp < HOLD_MS;
    const wobble = isQuick ? Math.max(3 * DRAG_PX, WOBBLE * area.offsetWidth) : 2 * DRAG_PX;
    if (current.strayed > wobble) {
      const onto = card && dropTarget(card, area, event);
      if (onto !== undefined) player.tap({ ...tap, onto });
    } else if (!current.held && !isBounce(current)) {
      lastTap = { area, at: event.timeStamp };
      player.tap(tap);
    }
    end(event.pointerId);
  }

  /**
   * Whether this is the second half of an accidental double tap, which would deal twice or
   * play the card beneath. Tapping a selected card again is meant.
   * @param {Press} current
   */
  function isBounce({ area, down }) {
    if (area !== lastTap?.area || player.hasSelection()) return false;
    const soon = down.timeStamp - lastTap.at < DOUBLE_TAP_MS;
    return soon && (down.pointerType !== "mouse" || clicksInARow > 1);
  }

  /** @param {number} pointer */
  function end(pointer) {
    const current = presses.get(pointer);
    if (!current) return;
    presses.delete(pointer);
    clearTimeout(current.timer);
    if (current.card) release(current.card);
    if (current.strayed > DRAG_PX) player.dragging(undefined);
  }

  function endAll() {
    for (const pointer of [...presses.keys()]) end(pointer);
  }
}

/**
 * What a press is aimed at. A top card counts as being where it will land, even in flight.
 * @param {HTMLElement} area
 * @param {PointerEvent} event
 * @returns {HTMLElement | null}
 */
function buttonAt(area, event) {
  if (area.id === "stock") return area;
  const top = /** @type {HTMLElement} */ (area.lastElementChild);
  const pressed = /** @type {Element} */ (event.target).closest("button");
  // A screen reader presses a covered card's middle, which lies under the top card.
  if (pressed?.dataset.card && !top.classList.contains("flying")) return pressed;
  const depth = event.clientY - area.getBoundingClientRect().top - top.offsetTop;
  if (!top.dataset.card || (depth >= 0 && depth < top.offsetHeight * 1.15)) return top;
  return pressed;
}

/**
 * @param {HTMLElement} area
 * @param {HTMLElement} button
 * @returns {Tap}
 */
function tapOn(area, button) {
  if (area.id === "stock") return { action: "d" };
  const card = button.dataset.card;
  return card && !isFaceDown(card) ? { card } : { column: columnElements.indexOf(area) };
}

/**
 * The place under the middle of the dragged card, or else under the pointer.
 * @param {HTMLElement} card
 * @param {HTMLElement} home
 * @param {PointerEvent} event
 * @returns {number | "discards" | undefined}
 */
function dropTarget(card, home, event) {
  const { x, y, width, height } = card.getBoundingClientRect();
  const points = [
    [x + width / 2, y + height / 2],
    [event.clientX, event.clientY],
  ];
  const margin = width * 0.1;
  for (const [across, down] of points) {
    const place = [byId("discards"), ...columnElements].find((each) => {
      const box = each.getBoundingClientRect();
      const within = across > box.left - margin && across < box.right + margin;
      return within && down > box.top - margin && down < box.bottom + margin;
    });
    if (place && place !== home)
      return place.id === "discards" ? "discards" : columnElements.indexOf(place);
  }
  return undefined;
}
