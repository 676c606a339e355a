// Watching someone's game: step by step, or at the pace that it was played.

/** @import { Frame } from "../coach/review.js" */

import { caption, offerSteps, showStep } from "../coach/frame.js";
import { byId, setText } from "../play/elements.js";
import { formatTime } from "../play/times.js";
import { gettext, pgettext } from "../site/i18n.js";

const LONGEST_PAUSE_MS = 2000;

/**
 * The frames may be one part of a long game, whose `first` moves came before them.
 * @type {{ frames: Frame[], times_ms: number[], first: number, total: number }}
 */
const { frames, times_ms: times, first, total } = JSON.parse(byId("moves").textContent ?? "");
const last = frames.length - 1;
const nextPart = document.querySelector("a[rel~=next]")?.getAttribute("href");

let step = 0;
let playing = 0;

offerSteps(frames, (chosen) => show(chosen, false));
byId("play").addEventListener("click", () => {
  if (step === last && nextPart) location.assign(nextPart);
  else show(step === last ? 0 : step, !playing);
});
byId("play").removeAttribute("disabled");
show(0, false);

/**
 * @param {number} wanted
 * @param {boolean} playOn
 */
function show(wanted, playOn) {
  clearTimeout(playing);
  step = showStep(frames, wanted, first, total);
  const pause = Math.min(times[step + 1] - times[step], LONGEST_PAUSE_MS);
  playing = playOn && step < last ? setTimeout(show, pause, step + 1, true) : 0;

  const took = step ? ` (+${times[step] - times[step - 1]} ms)` : "";
  const move = gettext("Move %(number)s of %(total)s", { number: first + step, total });
  setText(byId("where"), `${move} · ${formatTime(times[step])}${took}`);
  byId("caption").setAttribute("aria-live", playing ? "off" : "polite");
  setText(byId("caption"), caption(frames[step]));
  const start = step === last && nextPart ? gettext("Next part") : pgettext("a recording", "Play");
  setText(byId("play"), playing ? pgettext("a recording", "Pause") : start);
}
