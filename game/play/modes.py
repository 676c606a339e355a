"""The kinds of game, and what each allows. Code that enforces a rule asks ``game.policy``."""

from dataclasses import dataclass
from enum import Enum, auto

from django.db import models
from django.utils.translation import pgettext_lazy


class Mode(models.TextChoices):
    DAILY = "daily", pgettext_lazy("kind of game", "Daily")
    RACE = "race", pgettext_lazy("kind of game", "Race")
    SHOWDOWN = "showdown", pgettext_lazy("kind of game", "Showdown")
    #: A daily that has closed, played unranked.
    ARCHIVE = "archive", pgettext_lazy("kind of game", "Archive")
    PRACTICE = "practice", pgettext_lazy("kind of game", "Practice")
    PUZZLE = "puzzle", pgettext_lazy("kind of game", "Puzzle")


class Ranking(Enum):
    NONE = auto()
    #: Each ending is verified at once, and goes on the board of the game's day.
    BOARD = auto()
    #: Against the others in a room. The room starts, shows, follows and closes the game.
    ROOM = auto()


class Secrecy(Enum):
    #: The player may see the deck at any time, and nobody else ever may.
    PRIVATE = auto()
    #: The deck and the replay are hidden from everyone until then, and public afterwards.
    UNTIL_DAY_CLOSES = auto()
    UNTIL_CLOSING_TIME = auto()


@dataclass(frozen=True)
class Policy:
    undo: bool
    #: Hints, the solver's answers, and bots to watch.
    advice: bool
    ranking: Ranking
    secrecy: Secrecy
    #: Otherwise it is deleted after ACESUP_KEEP_PRACTICE_DAYS.
    kept_for_ever: bool
    #: The server deals to everyone at once. See ``lockstep.py``.
    lockstep: bool = False
    #: It starts from a position, and each action is judged. It has no score, review or replay.
    judged: bool = False


# fmt: off
POLICIES: dict[str, Policy] = {
    #                     undo  advice ranking        secrecy                     kept_for_ever
    Mode.DAILY:    Policy(True, False, Ranking.BOARD, Secrecy.UNTIL_DAY_CLOSES,   True),
    Mode.RACE:     Policy(True, False, Ranking.ROOM,  Secrecy.UNTIL_CLOSING_TIME, True),
    Mode.SHOWDOWN: Policy(True, False, Ranking.ROOM,  Secrecy.UNTIL_CLOSING_TIME, True,
                          lockstep=True),
    Mode.ARCHIVE:  Policy(True, True,  Ranking.NONE,  Secrecy.PRIVATE,            True),
    Mode.PRACTICE: Policy(True, True,  Ranking.NONE,  Secrecy.PRIVATE,            False),
    Mode.PUZZLE:   Policy(True, False, Ranking.NONE,  Secrecy.PRIVATE,            False,
                          judged=True),
}
# fmt: on


def modes_with(**wanted: object) -> list[str]:
    """The modes whose policy has these values, for a query's ``mode__in``."""
    return [str(mode) for mode, each in POLICIES.items() if wanted.items() <= vars(each).items()]
