// One table of a replay, and the controls that step through it.

/** @import { Frame } from "./review.js" */

import { gettext, ngettext } from "../site/i18n.js";
import { cardName, cardPicture } from "../play/card-face.js";
import { byId, setText } from "../play/elements.js";

const slider = /** @type {HTMLInputElement} */ (byId("step"));

/**
 * @param {Frame[]} frames All that may be shown, so that the table keeps one size.
 * @param {(step: number) => void} chosen The step may be out of range.
 */
export function offerSteps(frames, chosen) {
  const heights = frames.flatMap((frame) => frame.columns.map((cards) => cards.length));
  byId("frame").style.setProperty("--tallest", String(Math.max(3, ...new Set(heights))));
  slider.addEventListener("input", () => chosen(slider.valueAsNumber));
  byId("back").addEventListener("click", () => chosen(slider.valueAsNumber - 1));
  byId("forward").addEventListener("click", () => chosen(slider.valueAsNumber + 1));
  addEventListener("keydown", (event) => {
    const stride = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const held = event.altKey || event.ctrlKey || event.metaKey;
    const typing =
      event.target instanceof Element && event.target.matches("input, select, textarea");
    if (stride && !held && !typing) chosen(slider.valueAsNumber + stride);
  });
}

/**
 * @param {Frame[]} frames
 * @param {number} wanted
 * @param {number} first How many of the game's moves come before these frames.
 * @param {number} total How many moves the game has.
 * @returns {number} The step that is shown: the nearest that there is.
 */
export function showStep(frames, wanted, first = 0, total = frames.length - 1) {
  const step = Math.min(Math.max(wanted, 0), frames.length - 1);
  const frame = frames[step];
  slider.max = String(frames.length - 1);
  slider.value = String(step);
  const place = { move: first + step, total, round: frame.round };
  slider.setAttribute(
    "aria-valuetext",
    gettext("Move %(move)s of %(total)s, round %(round)s", place),
  );
  byId("back").setAttribute("aria-disabled", String(step === 0));
  byId("forward").setAttribute("aria-disabled", String(step === frames.length - 1));
  drawFrame(frame, frame.move ?? "");
  return step;
}

/** @param {Frame} frame */
export function caption(frame) {
  if (frame.move) return gettext("Next: %(action)s.", { action: frame.text });
  const onTable = frame.columns.flat().length;
  if (frame.playing)
    return gettext("Stopped, with %(cards)s cards left.", { cards: onTable + frame.stock });
  return onTable === 4
    ? gettext("Won.")
    : gettext("No more discards, with %(cards)s cards left.", { cards: onTable });
}

/**
 * @param {Frame} frame
 * @param {string} move The one to come, whose card and target are marked.
 */
function drawFrame(frame, move) {
  const [source, target] = [...move.slice(1)].map((digit) => Number(digit) - 1);
  [...byId("frame").querySelectorAll(".pile")].forEach((pile, index) => {
    const codes = frame.columns[index];
    pile.innerHTML = codes.map(cardPicture).join("");
    const [column, names] = [index + 1, codes.map(cardName).join(", ")];
    pile.setAttribute(
      "aria-label",
      names
        ? gettext("Column %(column)s: %(names)s", { column, names })
        : gettext("Column %(column)s: empty", { column }),
    );
    pile.classList.toggle("source", index === source);
    pile.classList.toggle("target", index === target);
  });
  setText(byId("deals"), ngettext("%(count)s left", "%(count)s left", frame.stock / 4));
  byId("deals").classList.toggle("source", move === "d");
  byId("deals").classList.toggle("spent", frame.stock === 0);
}
