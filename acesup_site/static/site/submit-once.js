// A double tap on Play would make two guests, since neither request has a session yet.

const SAME_PRESS_MS = 3000;
let submittedAt = -Infinity;

addEventListener("submit", (event) => {
  if (/** @type {HTMLFormElement} */ (event.target).method !== "post") return;
  if (event.timeStamp - submittedAt < SAME_PRESS_MS) event.preventDefault();
  else submittedAt = event.timeStamp;
});
addEventListener("pageshow", () => (submittedAt = -Infinity));

export {};
