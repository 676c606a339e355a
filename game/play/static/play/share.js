// Sharing a result or a deal: the phone's own sheet, or the clipboard, or text to select.

import { byId, setText } from "./elements.js";
import { inTenths } from "./times.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("share-dialog"));
const field = /** @type {HTMLTextAreaElement} */ (byId("share-text"));

/**
 * @param {(text: string) => void} say
 * @param {() => { cards_left: number, at_ms: number } | null | undefined} best The score to beat.
 */
export function offerSharing(say, best) {
  byId("share").addEventListener("click", async () => {
    try {
      const response = await fetch(byId("share").dataset.url ?? "", { cache: "no-store" });
      const { text, detail } = await response.json();
      if (response.ok) await share(text);
      else say(detail);
    } catch {
      say("The server didn’t answer. Try sharing again.");
    }
  });
  const link = document.getElementById("share-deal");
  link?.addEventListener("click", () => {
    const score = best();
    const beat = score ? `&beat=${score.cards_left}&time=${inTenths(score.at_ms)}` : "";
    share(new URL(link.dataset.url + beat, location.href).href);
  });
}

/** @param {string} text */
async function share(text) {
  // Neither is there on plain HTTP, and either may be refused.
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    try {
      return await navigator.share({ text });
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
    }
  }
  const copied = await navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );
  field.value = text;
  setText(
    byId("share-note"),
    copied ? "Copied. Paste it anywhere." : "Copy this, and paste it anywhere.",
  );
  if (!dialog.open) dialog.showModal();
  field.focus();
  field.setSelectionRange(0, text.length, "backward");
  field.scrollTop = 0;
}
