// Giving up on a request. Safari before 16 has no AbortSignal.timeout.

const PATIENCE_MS = 10_000;

/** A signal that aborts a request which has had long enough. */
export function deadline() {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), PATIENCE_MS);
  return controller.signal;
}
