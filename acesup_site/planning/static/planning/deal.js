// A day's deck as cards, and the solver's line to step through once a worker has found it.

/** @import { Frame } from "../coach/review.js" */

import { caption, offerSteps, showStep } from "../coach/frame.js";
import { cardName, cardPicture } from "../play/card-face.js";
import { byId, setText } from "../play/elements.js";

for (const place of document.querySelectorAll("[data-code]")) {
  const code = place.getAttribute("data-code") ?? "";
  place.setAttribute("aria-label", cardName(code));
  place.innerHTML = cardPicture(code);
}

function offerLine() {
  /** @type {Frame[]} */
  const frames = JSON.parse(document.getElementById("frames")?.textContent ?? "[]");
  if (!frames.length || !byId("line").hidden) return;

  /** @param {number} wanted */
  function show(wanted) {
    const step = showStep(frames, wanted);
    setText(byId("where"), `Move ${step} of ${frames.length - 1} · round ${frames[step].round}`);
    setText(byId("caption"), caption(frames[step]));
  }

  byId("line").hidden = false;
  offerSteps(frames, show);
  show(0);
}

offerLine();
addEventListener("refreshed", offerLine);
