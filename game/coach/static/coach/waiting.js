// Reloads the page once the worker has made the review, and says why it hasn't until then.

import { inLanguage } from "../site/addresses.js";
import { gettext } from "../site/i18n.js";

const LONGEST_PAUSE_MS = 3000;

const note = /** @type {HTMLElement} */ (document.getElementById("waiting"));

reloadWhenReady();

async function reloadWhenReady() {
  for (let pause = 100; ; pause = Math.min(pause * 1.4, LONGEST_PAUSE_MS)) {
    await new Promise((resume) => setTimeout(resume, pause));
    let text = gettext("The server isn’t answering. Your game is saved.");
    try {
      const response = await fetch(inLanguage(note.dataset.url ?? ""), { cache: "no-store" });
      const { status, message } = await response.json();
      if (!["waiting", "unanswered"].includes(status)) break;
      text = message;
    } catch {
      // Offline for now.
    }
    if (note.textContent !== text) note.textContent = text;
  }
  location.reload();
}
