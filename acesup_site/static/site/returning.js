/**
 * Call `reconnect` when the network or the tab comes back. A socket may have died meanwhile
 * without closing, and a new one is quicker than finding that out.
 * @param {() => void} reconnect
 */
export function onReturn(reconnect) {
  addEventListener("online", () => reconnect());
  document.addEventListener("visibilitychange", () => document.hidden || reconnect());
}
