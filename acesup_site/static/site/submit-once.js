// A double tap on Play would make two guests, since neither request has a session yet.

const SAME_PRESS_MS = 3000;
let submittedAt = -Infinity;

addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.method !== "post" || event.defaultPrevented) return;
  if (event.timeStamp - submittedAt < SAME_PRESS_MS) event.preventDefault();
  else submittedAt = event.timeStamp;
});
addEventListener("pageshow", () => (submittedAt = -Infinity));

export {};
