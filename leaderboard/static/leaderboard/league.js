// A league's pages are fetched again whenever the league's feed has news.

import { follow } from "../site/feed.js";

/** Every member may be watching, so a larger league's pages are fetched less often. */
const PAUSE_MS_A_MEMBER = 10;

/**
 * @param {string} path
 * @param {{ refresh: (pause: number) => unknown }} parts
 */
export function followLeague(path, parts) {
  let seen = Number.NaN;
  follow(
    path,
    ({ revision, members }) => {
      if (revision !== seen) parts.refresh(members * PAUSE_MS_A_MEMBER);
      seen = revision;
    },
    // The visitor has left the league, or has signed in and is in it as their account.
    (final) => final && location.reload(),
  );
}
