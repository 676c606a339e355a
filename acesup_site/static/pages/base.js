// What every page runs. The files of this folder only list what a page needs, to be joined as one.

import "../site/submit-once.js";
import "../site/csrf.js";
import "../site/dialogs.js";
import "../site/next-deal.js";
import "../site/local-times.js";
