// A live page: a socket that brings news, and parts of the page that are then fetched again.

import { socketUrl } from "./addresses.js";
import { deadline } from "./deadline.js";
import { onReturn } from "./returning.js";

const GONE = 4404;
/** The server sends a pulse every few seconds, so a socket this quiet has died. */
const SILENCE_MS = 10_000;
const RETRY_MS = 2000;

/**
 * Listen to a feed, and reconnect whenever it is lost.
 *
 * @param {string} path
 * @param {(message: any) => void} heard
 * @param {(final: boolean) => void} lost It is final if there is nothing more to follow.
 */
export function follow(path, heard, lost) {
  const url = socketUrl(path);
  url.searchParams.set("pulse", "1");
  /** @type {WebSocket | null} */
  let socket = null;
  let [failures, timer, isGone] = [0, 0, false];

  function open() {
    drop();
    if (isGone) return;
    socket = new WebSocket(url);
    socket.onmessage = (event) => {
      failures = 0;
      awaitNews();
      const message = JSON.parse(event.data);
      if (message.type !== "pulse") heard(message);
    };
    socket.onclose = ({ code }) => retry(code);
    awaitNews();
  }

  function awaitNews() {
    clearTimeout(timer);
    timer = setTimeout(retry, SILENCE_MS, 0);
  }

  /** @param {number} code */
  function retry(code) {
    drop();
    isGone = code === GONE;
    timer = setTimeout(open, Math.min(5000, 300 * 2 ** failures++) * (0.5 + Math.random()));
    lost(isGone);
  }

  function drop() {
    clearTimeout(timer);
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
  }

  open();
  onReturn(open);
}

/**
 * Keeps a page's `data-part` elements in step with the server's. A part whose attribute holds a
 * checksum is replaced only when that changes, so that a tap or the focus in it isn't lost.
 *
 * @param {string} url
 * @param {() => void} redraw Called after each replacement.
 */
export function liveParts(url, redraw) {
  let fetchedAt = Number.NEGATIVE_INFINITY;
  /** If a fetch is wanted, how long after the last one. @type {number | null} */
  let wanted = null;
  let isBusy = false;

  /** Fetch the page again, no sooner than `pause` after the last time. */
  async function refresh(pause = 0) {
    wanted = Math.min(pause, wanted ?? pause);
    if (isBusy) return;
    for (isBusy = true; wanted !== null; ) {
      pause = wanted;
      await new Promise((go) => setTimeout(go, Math.max(0, fetchedAt + pause - performance.now())));
      if (document.hidden)
        await new Promise((go) => addEventListener("visibilitychange", go, { once: true }));
      [wanted, fetchedAt] = [null, performance.now()];
      // An error in either must not end the loop.
      if (await replaceParts(url).catch(() => false)) queueMicrotask(redraw);
      else wanted = Math.max(pause, RETRY_MS);
    }
    isBusy = false;
  }

  /**
   * Change a part by hand. A fetch under way may bring an older copy, so another follows it.
   *
   * @param {() => void} change
   * @param {number} pause
   */
  function edit(change, pause) {
    keepingFocus(change);
    if (isBusy) refresh(pause);
  }

  return { refresh, edit };
}

/** Returns false, or throws, if it must be tried again. @param {string} url */
async function replaceParts(url) {
  const response = await fetch(url, { cache: "no-store", signal: deadline() });
  if (response.status >= 500) return false;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const parts = page.querySelectorAll("[data-part]");
  if (!parts.length) location.reload(); // it is another page now, such as a refusal
  if (document.querySelector("[data-part] dialog[open]")) return false; // it would vanish
  keepingFocus(() => {
    for (const part of parts) {
      const [shown, checksum] = [document.getElementById(part.id), part.getAttribute("data-part")];
      if (!checksum || checksum !== shown?.dataset.part) shown?.replaceWith(part);
    }
  });
  return true;
}

/** Refocus the element with the same id, or else the same link. @param {() => void} change */
function keepingFocus(change) {
  const focused = document.activeElement;
  change();
  if (!focused || focused.isConnected) return;
  const href = CSS.escape(focused.getAttribute("href") ?? "");
  const link = document.querySelector(`[data-part] a[href="${href}"]`);
  const twin = document.getElementById(focused.id) ?? link;
  if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
}
