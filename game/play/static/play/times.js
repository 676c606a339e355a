// Times as they are written.

/**
 * A time like 2:07 or 1:02:07.
 * @param {number} ms
 */
export function wholeSeconds(ms) {
  const seconds = Math.floor(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  /** @type {(count: number) => string} */
  const two = (count) => String(count).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

/**
 * A result's time, like 2:07.4, cut off as the board cuts it.
 * @param {number} ms
 */
export function formatTime(ms) {
  return `${wholeSeconds(ms)}.${Math.floor(ms / 100) % 10}`;
}

/**
 * A time as it is shown and ranked.
 * @param {number} ms
 */
export function inTenths(ms) {
  return ms - (ms % 100);
}
