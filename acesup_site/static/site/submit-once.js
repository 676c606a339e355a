// A double tap on Play would make two guests, since neither request has a session yet.

const SAME_PRESS_MS = 3000;

/** @type {{ button: Element, at: number } | null} */
let sent = null;

addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const method = event.submitter?.getAttribute("formmethod") ?? form.method;
  if (method !== "post" || event.defaultPrevented) return;
  const button = event.submitter ?? form;
  if (sent?.button === button && event.timeStamp - sent.at < SAME_PRESS_MS) event.preventDefault();
  else sent = { button, at: event.timeStamp };
});
addEventListener("pageshow", () => (sent = null));

export {};
