"""A puzzle's first rating, from how often simulated players keep the win.

Four bots, from careless to sound, each play every round of the solution many times. They can't
see the stock, so each failed try also gets a small chance of seeing the answer there, which halves
with every deal still to come. The rounds' chances multiply, so a puzzle that no bot ever wins
still has a place on the scale. As in Elo's, 400 points are tenfold odds.
"""

import math
from collections import Counter
from functools import reduce
from itertools import accumulate

from game.analysis._lines import Line, LineFinder
from game.bot import Careless, Casual, Novice, Sound, View
from game.engine import COLUMNS, DEAL, Position

#: The rating of a puzzle that the simulated players solve half the time.
_EVEN_ODDS = 1200
_TRIES = 25
_SIGHT = 0.2
#: Any action can be fumbled, so a long solution is a little harder than a short one.
_SURE_HAND = 0.99


def difficulty_of(start: Position, line: Line, finder: LineFinder) -> int:
    positions = list(accumulate(line, finder.rules.apply, initial=start))
    openings = [start, *(positions[at] for at, action in enumerate(line, 1) if action == DEAL)]
    chance = _SURE_HAND ** len(line)
    for opening in openings:
        kept = _share_that_keep_the_win(opening, finder)
        chance *= kept + (1 - kept) * _SIGHT / 2 ** (len(opening.stock) // COLUMNS)
    return round(_EVEN_ODDS - 400 * math.log10(chance / (1 - chance)))


def _share_that_keep_the_win(opening: Position, finder: LineFinder) -> float:
    rules, view = finder.rules, View.of(opening, finder.rules)
    bots = [kind(str(opening)) for kind in (Careless, Novice, Casual, Sound)]
    plans = Counter(bot.plan(view) for bot in bots for _ in range(_TRIES))

    def keeps_the_win(plan: Line) -> bool:
        end = reduce(rules.apply, plan, opening)
        return finder.can_win(end) if DEAL in plan else rules.is_won(end)

    return sum(tries for plan, tries in plans.items() if keeps_the_win(plan)) / plans.total()
