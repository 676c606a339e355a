// A league's own page, or its standings.

import { liveParts } from "../site/feed.js";
import { showLocalTimes } from "../site/local-times.js";
import { followLeague } from "./league.js";

followLeague(
  document.getElementById("following")?.dataset.socket ?? "",
  liveParts(location.href, showLocalTimes),
);
