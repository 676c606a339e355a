"""The fair bots, and all that they are shown."""

from dataclasses import dataclass

from game.bot._chance import Chance
from game.bot._mind import ACTIONS, chance_from, mind_for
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
    _slips: Chance | None = None

    def plan(self, view: View) -> tuple[Action, ...]:
        """This round's actions, including the deal. At an ending there are none."""
        mind = mind_for(view.rules)
        codes = mind.judge.plan(mind.look(view.columns, view.unseen), self._slips)
        actions = tuple(ACTIONS[code] for code in codes)
        return (*actions, DEAL) if mind.judge.plans_to_deal else actions

    def play(self, position: Position, rules: Rules) -> Playthrough:
        """The same as following ``plan`` round by round, only quicker."""
        mind = mind_for(rules)
        mind.load(position)
        cards_left, codes = mind.dealer.play(self._slips)
        return Playthrough(cards_left, tuple([ACTIONS[code] for code in codes]))


class Expert(_FairBot):
    """The strongest fair player. The same view always gets the same plan."""

    name = "expert"

    def worth_of_dealing(self, view: View) -> float:
        """The expert's rating of dealing on the table as it is. Only ratios mean anything."""
        mind = mind_for(view.rules)
        return mind.judge.worth(mind.look(view.columns, view.unseen))


class Casual(_FairBot):
    """Knows the game, but sometimes moves the wrong card or overlooks a discard.

    The same seed gives the same slips. Without one they are random.
    """

    name = "casual"

    def __init__(self, seed: str | None = None) -> None:
        self._slips = chance_from(seed)
