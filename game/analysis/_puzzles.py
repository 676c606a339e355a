"""Finding puzzles: late positions of real games that can be won, and that careless play loses."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate

from game.analysis._difficulty import difficulty_of
from game.analysis._lines import Line, LineFinder
from game.analysis._themes import Theme, themes_of
from game.bot import Careless, Casual, Expert
from game.engine import COLUMNS, DEAL, WIN, Position, Rules, shuffle

MOST_DEALS = 3
#: Careless play may win this many of its tries, and no more.
_CARELESS_WINS, _CARELESS_TRIES = 110, 300
#: At least one puzzle in this many is beyond the expert, which can't see the stock.
_SIGHTED_ONE_IN = 4


@dataclass(frozen=True, slots=True)
class Puzzle:
    position: Position
    rules: Rules
    #: The simplest win. It spells out the discards of auto-finish.
    moves: Line
    themes: tuple[Theme, ...]
    #: Its first rating.
    difficulty: int
    #: Whether the expert loses it.
    needs_sight: bool

    @classmethod
    def of(cls, position: Position, rules: Rules) -> "Puzzle":
        """Describe a position. Raises ``ValueError`` if it can't be a puzzle."""
        if len(position.stock) > MOST_DEALS * COLUMNS:
            raise ValueError(f"A puzzle has at most {MOST_DEALS} deals left.")
        finder = LineFinder(rules)
        if not (line := finder.simplest(position)):
            raise ValueError("The position is won already, or can't be won.")
        themes, difficulty = (
            themes_of(position, line, finder),
            difficulty_of(position, line, finder),
        )
        return cls(position, rules, line, themes, difficulty, _needs_sight(position, rules))


def find_puzzles(rules: Rules, seeds: Iterable[str]) -> Iterator[Puzzle]:
    """The puzzles in the casual bot's games of these seeds. The same seeds give the same ones."""
    found = sighted = 0
    for seed in seeds:
        if (position := _position_in_game(rules, seed)) is None:
            continue
        if found >= _SIGHTED_ONE_IN * sighted and not _needs_sight(position, rules):
            continue
        puzzle = Puzzle.of(position, rules)
        if puzzle.themes:
            found, sighted = found + 1, sighted + puzzle.needs_sight
            yield puzzle


def _position_in_game(rules: Rules, seed: str) -> Position | None:
    """Only the latest that would do, since an earlier one of the same game would give it away."""
    start, finder, latest = Position.from_deck(shuffle(seed)), LineFinder(rules), None
    moves = Casual(seed).play(start, rules).moves
    for position, last in zip(
        accumulate(moves, rules.apply, initial=start), (None, *moves), strict=True
    ):
        if last == DEAL and len(position.stock) <= MOST_DEALS * COLUMNS:
            if not finder.can_win(position):
                break
            if Careless(seed).wins(position, rules, _CARELESS_TRIES) <= _CARELESS_WINS:
                latest = position
    return latest


def _needs_sight(position: Position, rules: Rules) -> bool:
    return Expert().play(position, rules).cards_left > WIN
