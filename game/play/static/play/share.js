// Sharing a result or a deal: the phone's own sheet, or the clipboard, or text to select.

import { inLanguage } from "../site/addresses.js";
import { gettext } from "../site/i18n.js";
import { byId, setText } from "./elements.js";
import { inTenths } from "./times.js";

/**
 * @param {(text: string) => void} say
 * @param {() => { cards_left: number, at_ms: number } | null | undefined} best The score to beat.
 */
export function offerSharing(say, best) {
  byId("share").addEventListener("click", () => {
    share(fetchResult()).catch((error) => say(error.message));
  });
  const link = document.getElementById("share-deal");
  link?.addEventListener("click", () => {
    const score = best();
    const beat = score ? `&beat=${score.cards_left}&time=${inTenths(score.at_ms)}` : "";
    share(Promise.resolve(new URL(link.dataset.url + beat, location.href).href));
  });
}

/** @returns {Promise<string>} If it fails, the error's message is for the player. */
async function fetchResult() {
  const url = inLanguage(byId("share").dataset.url ?? "");
  const { text, detail } = await fetch(url, { cache: "no-store" })
    .then((response) => response.json())
    .catch(() => ({ detail: gettext("The server didn’t answer. Try sharing again.") }));
  if (!text) throw new Error(detail);
  return text;
}

/** @param {Promise<string>} coming The text. */
export async function share(coming) {
  // Neither is there on plain HTTP, and either may be refused.
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    try {
      return await navigator.share({ text: await coming });
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
    }
  }
  const [text, copied] = await Promise.all([coming, copy(coming)]);
  const dialog = /** @type {HTMLDialogElement} */ (byId("share-dialog"));
  const field = /** @type {HTMLTextAreaElement} */ (byId("share-text"));
  field.value = text;
  setText(
    byId("share-note"),
    copied ? gettext("Copied. Paste it anywhere.") : gettext("Copy this, and paste it anywhere."),
  );
  if (!dialog.open) dialog.showModal();
  field.focus();
  field.setSelectionRange(0, text.length, "backward");
  field.scrollTop = 0;
}

/**
 * WebKit allows a copy only during the click, so the clipboard is handed a promise of the text.
 * @param {Promise<string>} coming
 * @returns {Promise<boolean>} Whether it was copied.
 */
async function copy(coming) {
  try {
    if (window.ClipboardItem) {
      const blob = coming.then((text) => new Blob([text], { type: "text/plain" }));
      blob.catch(() => {}); // a clipboard that refuses never looks at it
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    } else await navigator.clipboard.writeText(await coming);
    return true;
  } catch {
    return false;
  }
}
