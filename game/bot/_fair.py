"""The fair bots, and all that they are shown."""

from dataclasses import dataclass
from typing import NamedTuple

from game.bot._chance import Chance
from game.bot._mind import ACTIONS, Style, chance_from, mind_for
from game.engine import DEAL, Action, Card, Position, Rules


@dataclass(frozen=True, slots=True)
class View:
    """What a person with a good memory knows: the table, and which cards are still to come."""

    columns: tuple[tuple[Card, ...], ...]
    unseen: frozenset[Card]
    rules: Rules

    @classmethod
    def of(cls, position: Position, rules: Rules) -> "View":
        return cls(position.columns, frozenset(position.stock), rules)


@dataclass(frozen=True, slots=True)
class Playthrough:
    """A game played to its end. ``moves`` spells out the discards of auto-finish."""

    cards_left: int
    moves: tuple[Action, ...]


class _FairBot:
    name: str
    sees_stock = False
    _style: Style
    _chance = Chance()

    def plan(self, view: View) -> tuple[Action, ...]:
        """This round's actions, including the deal. At an ending there are none."""
        mind = mind_for(view.rules)
        codes = mind.chooser.plan(mind.look(view.columns, view.unseen), self._style, self._chance)
        actions = tuple(ACTIONS[code] for code in codes)
        return (*actions, DEAL) if mind.chooser.plans_to_deal else actions

    def play(self, position: Position, rules: Rules) -> Playthrough:
        """The same as following ``plan`` round by round, only quicker."""
        mind = mind_for(rules)
        mind.load(position)
        cards_left, codes = mind.dealer.play(self._style, self._chance)
        return Playthrough(cards_left, tuple([ACTIONS[code] for code in codes]))


class Expert(_FairBot):
    """The strongest fair player. The same view always gets the same plan."""

    name = "expert"
    _style = Style.EXPERT

    def worth_of_dealing(self, view: View) -> float:
        """The expert's rating of dealing on the table as it is. Only ratios mean anything."""
        mind = mind_for(view.rules)
        return mind.judge.worth(mind.look(view.columns, view.unseen))


class _ChancyBot(_FairBot):
    def __init__(self, seed: str | None = None) -> None:
        """The same seed gives the same choices. Without one they are random."""
        self._chance = chance_from(seed)


class Casual(_ChancyBot):
    """Knows the game, but sometimes moves the wrong card or overlooks a discard."""

    name = "casual"
    _style = Style.CASUAL


class Novice(_ChancyBot):
    """Follows the help page's tips, and chooses at random where they don't decide."""

    name = "novice"
    _style = Style.NOVICE


class Careless(_ChancyBot):
    """Discards whatever can go, and fills each empty column with any card that covers another."""

    name = "careless"
    _style = Style.RANDOM

    def wins(self, position: Position, rules: Rules, tries: int) -> int:
        mind = mind_for(rules)
        mind.load(position)
        return mind.dealer.simulate(tries, self._style, self._chance)


class Sound(_ChancyBot):
    """Ends each round in any way that the expert rates within 5% of its best."""

    name = "sound"
    _style = Style.SOUND


class Stakes(NamedTuple):
    """What the expert sees in a round, at its start."""

    #: Its rating of its own choice, on the scale of ``worth_of_dealing``.
    best: float
    #: How many different tables the round can be played out to.
    ways: int
    #: Whether it rates one of those under 80% of the best, with cards still to deal.
    is_key: bool


def stakes_of(view: View) -> Stakes:
    mind = mind_for(view.rules)
    layout = mind.look(view.columns, view.unseen)
    is_key = mind.judge.is_key(layout) and bool(view.unseen)
    return Stakes(mind.judge.best_worth(layout), mind.judge.ways, is_key)
