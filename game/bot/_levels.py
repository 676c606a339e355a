"""Grading a deck by how often the casual player wins it.

A deck gets a level only when the whole confidence interval of its win rate lies in that level's
band, so fresh simulations land there too. Decks near the edge of a band get none.
"""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import reduce
from types import MappingProxyType

from game.bot._fair import Casual
from game.bot._mind import chance_from, mind_for
from game.bot._proportions import wilson_interval
from game.engine import ACE, COLUMNS, Deck, Position, Rules, shuffle


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    #: Any shuffle, which may be unwinnable.
    RANDOM = "random"


#: The least and the most of its tries that the casual player wins.
BANDS: Mapping[Level, tuple[float, float]] = MappingProxyType(
    {Level.EASY: (0.70, 1.0), Level.MEDIUM: (0.15, 0.70), Level.HARD: (0.02, 0.15)}
)

# The opening four cards are round 1, and no game is won before its last ace is dealt.
_SHORTEST_GAME = 10
# A search first gives each deck about as many tries as one win of that level takes.
_FIRST_TRIES = {Level.EASY: 1, Level.MEDIUM: 2, Level.HARD: 8}
_STAGES = (32, 96, 256, 640, 1600)
_STANDARD_ERRORS = 4.0


def casual_wins(deck: Deck, rules: Rules, tries: int, seed: str | None = None) -> int:
    """How many of ``tries`` at the deck the casual player wins."""
    mind = mind_for(rules)
    mind.load(Position.from_deck(deck))
    return mind.dealer.simulate(tries, chance_from(seed))


def level_of(deck: Deck, rules: Rules) -> Level | None:
    """The deck's level, if it has one. A deck with a level is proven winnable."""
    return _measure(deck, rules, BANDS) if _lasts(deck) else None


def find_seed(level: Level, rules: Rules, seeds: Iterable[str]) -> str | None:
    """The first of ``seeds`` that proves to be of ``level``. For speed, it may pass over some."""
    for seed in seeds:
        if level is Level.RANDOM:
            return seed
        deck = shuffle(seed)
        promising = _lasts(deck) and casual_wins(deck, rules, _FIRST_TRIES[level], seed)
        if promising and _measure(deck, rules, {level: BANDS[level]}):
            return seed
    return None


def _lasts(deck: Deck) -> bool:
    return any(card.rank == ACE for card in deck[(_SHORTEST_GAME - 1) * COLUMNS :])


def _measure(deck: Deck, rules: Rules, bands: Mapping[Level, tuple[float, float]]) -> Level | None:
    wins = tries = 0
    for stage in _STAGES:
        wins += casual_wins(deck, rules, stage - tries, f"{stage} {deck}")
        tries = stage
        low, high = wilson_interval(wins, tries, _STANDARD_ERRORS)
        for level, (least, most) in bands.items():
            if least <= low and high <= most:
                return level if _is_proven(deck, rules) else None
        # Wrongly giving up only loses this deck, so that needs far less evidence than accepting it.
        low, high = wilson_interval(wins, tries, 0 if len(bands) == 1 else _STANDARD_ERRORS)
        if all(high < least or most < low for least, most in bands.values()):
            break
    return None


def _is_proven(deck: Deck, rules: Rules) -> bool:
    """Whether a simulated win can be found that the engine itself accepts."""
    start, player = Position.from_deck(deck), Casual("proof")
    games = (player.play(start, rules) for _ in range(_STAGES[-1]))
    won = next((game for game in games if game.cards_left == 4), None)
    return won is not None and rules.is_won(reduce(rules.apply, won.moves, start))
