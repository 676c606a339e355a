// On a page away from the room, such as a review: keeps the visitor present, and links to a rematch.

import { ROOT } from "../site/addresses.js";
import { follow } from "../site/feed.js";

const call = /** @type {HTMLElement} */ (document.getElementById("rematch-call"));
const link = /** @type {HTMLElement} */ (call.firstElementChild);

follow(
  `${ROOT}ws/races/${call.dataset.code}/`,
  ({ phase, number }) => {
    link.hidden = phase === "finished" || String(number) === call.dataset.raced;
  },
  () => {},
);
