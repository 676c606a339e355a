// A league's pages are fetched again whenever the league's feed has news.

import { follow } from "../site/feed.js";

/**
 * @param {string} path
 * @param {{ refresh: () => unknown }} parts
 */
export function followLeague(path, parts) {
  let seen = Number.NaN;
  follow(
    path,
    ({ revision }) => {
      if (revision !== seen) parts.refresh();
      seen = revision;
    },
    // The visitor has left the league, or has signed in and is in it as their account.
    (final) => final && location.reload(),
  );
}
