"""What takes both the solver and the bots: the oracle, accuracy, reviews, puzzles and surveys.

The names in ``__all__`` are the public interface.

>>> from game.engine import STANDARD, Position, shuffle
>>> start = Position.from_deck(shuffle("aces"))
>>> make_bot("oracle").play(start, STANDARD).cards_left
8
>>> outlook(start, STANDARD, [])
Outlook(cards_left=8, undos_to_win=None)
"""

from game.analysis._accuracy import Judgement as Judgement
from game.analysis._accuracy import Round as Round
from game.analysis._accuracy import accuracy
from game.analysis._accuracy import judge_play as judge_play
from game.analysis._choices import is_sound as is_sound
from game.analysis._custom import BotError
from game.analysis._custom import CustomBot as CustomBot
from game.analysis._custom import is_custom as is_custom
from game.analysis._lines import LineFinder as LineFinder
from game.analysis._lines import can_win as can_win
from game.analysis._outlook import Outlook, outlook
from game.analysis._prudence import LEAST_PRUDENCE as LEAST_PRUDENCE
from game.analysis._prudence import prudence
from game.analysis._prudence import prudence_of as prudence_of
from game.analysis._puzzles import Puzzle, find_puzzles
from game.analysis._review import AS_GOOD as AS_GOOD
from game.analysis._review import Analysis, TurningPoint, Verdict, analyse
from game.analysis._roster import BOT_LABELS, Bot, Oracle, make_bot
from game.analysis._solving import NotProvedError
from game.analysis._survey import Comparison, Tally, survey
from game.analysis._themes import Theme

__all__ = [
    "BOT_LABELS",
    "Analysis",
    "Bot",
    "BotError",
    "Comparison",
    "NotProvedError",
    "Oracle",
    "Outlook",
    "Puzzle",
    "Tally",
    "Theme",
    "TurningPoint",
    "Verdict",
    "accuracy",
    "analyse",
    "find_puzzles",
    "make_bot",
    "outlook",
    "prudence",
    "survey",
]
