// A live page: a socket that brings news, and parts of the page that are then fetched again.

const GONE = 4404;
const RETRY_MS = 2000;
const GIVE_UP_MS = 15_000;

/**
 * Listen to a feed, and reconnect whenever it is lost.
 *
 * @param {string} path
 * @param {(message: any) => void} heard
 * @param {(final: boolean) => void} lost It is final if there is nothing more to follow.
 */
export function follow(path, heard, lost, failures = 0) {
  const socket = new WebSocket(location.origin.replace(/^http/, "ws") + path);
  socket.onmessage = (event) => {
    failures = 0;
    heard(JSON.parse(event.data));
  };
  socket.onclose = ({ code }) => {
    lost(code === GONE);
    const wait = Math.min(5000, 300 * 2 ** failures) * (0.5 + Math.random());
    if (code !== GONE) setTimeout(follow, wait, path, heard, lost, failures + 1);
  };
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
  /** The pause that the next fetch waits for, if one is wanted. @type {number | null} */
  let wanted = null;
  /** @type {"idle" | "waiting" | "fetching"} */
  let phase = "idle";

  /** Fetch the page again, no sooner than `pause` after the last time. */
  function refresh(pause = 0) {
    if (phase === "waiting") return;
    wanted = Math.min(pause, wanted ?? pause);
    if (phase === "fetching") return;
    phase = "waiting";
    setTimeout(fetchParts, Math.max(0, fetchedAt + wanted - performance.now()));
  }

  async function fetchParts() {
    if (document.hidden) return addEventListener("visibilitychange", fetchParts, { once: true });
    const retryPause = Math.max(RETRY_MS, wanted ?? 0);
    [phase, wanted, fetchedAt] = ["fetching", null, performance.now()];
    const parts = await partsAt(url);
    keepingFocus(() => {
      for (const part of parts ?? []) {
        const shown = document.getElementById(part.id);
        const checksum = part.getAttribute("data-part");
        if (!checksum || checksum !== shown?.dataset.part) shown?.replaceWith(part);
      }
    });
    phase = "idle";
    if (!parts || wanted !== null) refresh(wanted ?? retryPause);
    if (parts) redraw();
  }

  /**
   * Change a part by hand. A fetch under way may bring an older copy, so another follows it.
   *
   * @param {() => void} change
   * @param {number} pause
   */
  function edit(change, pause) {
    keepingFocus(change);
    if (phase === "fetching") refresh(pause);
  }

  return { refresh, edit };
}

/** @param {string} url */
async function partsAt(url) {
  try {
    const response = await fetch(url, {
      cache: "no-store",
      signal: AbortSignal.timeout(GIVE_UP_MS),
    });
    if ([404, 410].includes(response.status)) location.reload(); // that page says why
    if (!response.ok) return null;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return page.querySelectorAll("[data-part]");
  } catch {
    return null; // offline for now
  }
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
