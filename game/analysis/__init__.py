"""What takes both the solver and the bots: the oracle, reviews of games, and surveys.

The names in ``__all__`` are the public interface.

>>> from game.engine import STANDARD, Position, shuffle
>>> start = Position.from_deck(shuffle("aces"))
>>> make_bot("oracle").play(start, STANDARD).cards_left
8
>>> outlook(start, STANDARD, [])
Outlook(cards_left=8, undos_to_win=None)
"""

from game.analysis._outlook import Outlook, outlook
from game.analysis._prudence import LEAST_PRUDENCE as LEAST_PRUDENCE
from game.analysis._prudence import prudence
from game.analysis._review import Analysis, TurningPoint, Verdict, analyse
from game.analysis._roster import BOT_LABELS, Bot, Oracle, make_bot
from game.analysis._solving import NotProvedError
from game.analysis._survey import Tally, survey

__all__ = [
    "BOT_LABELS",
    "Analysis",
    "Bot",
    "NotProvedError",
    "Oracle",
    "Outlook",
    "Tally",
    "TurningPoint",
    "Verdict",
    "analyse",
    "make_bot",
    "outlook",
    "prudence",
    "survey",
]
