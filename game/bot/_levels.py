"""Grading a deck. At every level good play wins, and the novice's wins decide the level.

A win rate counts only when its whole confidence interval lies in the band, so that fresh tries
land there too. Decks near the edge of a band get no level.
"""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import reduce
from types import MappingProxyType

from game.bot._chance import Chance
from game.bot._dealer import Dealer
from game.bot._fair import Expert
from game.bot._mind import Style, chance_from, mind_for
from game.bot._proportions import wilson_interval
from game.engine import ACE, COLUMNS, Deck, Position, Rules, format_deck, shuffle


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    #: Any shuffle, which may be unwinnable.
    RANDOM = "random"


Band = tuple[float, float]

#: The least and the most of its tries that the novice wins.
BANDS: Mapping[Level, Band] = MappingProxyType(
    {Level.EASY: (0.70, 1.0), Level.MEDIUM: (0.20, 0.55), Level.HARD: (0.0, 0.10)}
)
#: The same for sound play, at any level.
SOUND_BAND: Band = (0.70, 1.0)

# The opening four cards are round 1, and no game is won before its last ace is dealt.
_SHORTEST_GAME = 10
# In a search, a deck is passed over unless the novice wins one of this many tries, which is
# far quicker to find out than how the expert does.
_FIRST_TRIES = {Level.EASY: 1, Level.MEDIUM: 4}
_STAGES = (16, 64, 256, 640, 1600)
_STANDARD_ERRORS = 4.0
_COMPARED_TRIES = 2000
_WEAKEST_FIRST = (Style.RANDOM, Style.NOVICE, Style.SOUND)


def casual_wins(deck: Deck, rules: Rules, tries: int, seed: str | None = None) -> int:
    """How many of ``tries`` at the deck the casual player wins."""
    return _loaded(deck, rules).simulate(tries, Style.CASUAL, chance_from(seed))


def novice_wins(deck: Deck, rules: Rules, tries: int, seed: str | None = None) -> int:
    return _loaded(deck, rules).simulate(tries, Style.NOVICE, chance_from(seed))


def sound_wins(deck: Deck, rules: Rules, tries: int, seed: str | None = None) -> int:
    return _loaded(deck, rules).simulate(tries, Style.SOUND, chance_from(seed))


def key_decisions(deck: Deck, rules: Rules) -> int:
    """How many rounds of the expert's game can be played out for under 80% of its best rating.

    The round after the last deal is left out, because Undo mends a slip there for nothing.
    """
    return _loaded(deck, rules).count_key_decisions()


def least_key_decisions(rules: Rules) -> int:
    """How many a deal needs to have a level. Where only aces move, there is seldom a choice."""
    return 1 if rules.only_aces_move else 4


def level_of(deck: Deck, rules: Rules) -> Level | None:
    """The deck's level, if it has one. A deck with a level is proven winnable."""
    return _measure(deck, rules, BANDS) if _lasts(deck) else None


def find_seed(level: Level, rules: Rules, seeds: Iterable[str]) -> str | None:
    """The first of ``seeds`` that proves to be of ``level``, and doesn't favour a weaker player.

    For speed, it may pass over some.
    """
    for seed in seeds:
        if level is Level.RANDOM:
            return seed
        deck, tries = shuffle(seed), _FIRST_TRIES.get(level)
        promising = _lasts(deck) and (not tries or novice_wins(deck, rules, tries, seed))
        is_of_level = promising and _measure(deck, rules, {level: BANDS[level]})
        if is_of_level and not _favours_the_weaker(deck, rules):
            return seed
    return None


def is_fair(deck: Deck, rules: Rules) -> bool:
    """Whether the expert wins, and no game is short. Without a compiler, only this is quick."""
    return _lasts(deck) and _is_proven(deck, rules)


def _loaded(deck: Deck, rules: Rules) -> Dealer:
    mind = mind_for(rules)
    mind.load(Position.from_deck(deck))
    return mind.dealer


def _lasts(deck: Deck) -> bool:
    return any(card.rank == ACE for card in deck[(_SHORTEST_GAME - 1) * COLUMNS :])


def _measure(deck: Deck, rules: Rules, bands: Mapping[Level, Band]) -> Level | None:
    dealer = _loaded(deck, rules)
    if not dealer.simulate(1, Style.EXPERT, Chance()):
        return None
    if dealer.count_key_decisions() < least_key_decisions(rules):
        return None
    for level, band in bands.items():
        if _wins_within(band, dealer, Style.NOVICE, deck):
            is_sound = _wins_within(SOUND_BAND, dealer, Style.SOUND, deck)
            return level if is_sound and _is_proven(deck, rules) else None
    return None


def _wins_within(band: Band, dealer: Dealer, style: Style, deck: Deck) -> bool:
    (least, most), chance = band, chance_from(format_deck(deck))
    wins = tries = 0
    for stage in _STAGES:
        wins += dealer.simulate(stage - tries, style, chance)
        tries = stage
        low, high = wilson_interval(wins, tries, _STANDARD_ERRORS)
        if least <= low and high <= most:
            return True
        # Wrongly giving up only loses this deck, so that needs far less evidence than accepting it.
        low, high = wilson_interval(wins, tries)
        if high < least or most < low:
            break
    return False


def _favours_the_weaker(deck: Deck, rules: Rules) -> bool:
    """Picking deals by the novice's wins also picks some that only its tips lose, or win."""
    dealer, chance = _loaded(deck, rules), chance_from(format_deck(deck))
    wins = [dealer.simulate(_COMPARED_TRIES, style, chance) for style in _WEAKEST_FIRST]
    return wins != sorted(wins)


def _is_proven(deck: Deck, rules: Rules) -> bool:
    """Whether the engine itself accepts the expert's game as a win."""
    start = Position.from_deck(deck)
    return rules.is_won(reduce(rules.apply, Expert().play(start, rules).moves, start))
