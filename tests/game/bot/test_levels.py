from itertools import count, islice

import pytest

from game.bot import BANDS, Casual, Level, casual_wins, find_seed, known_seeds, level_of
from game.bot._known_seeds import search
from game.engine import DEAL, RULE_SETS, STANDARD, Position, parse_deck, shuffle
from game.solver import solve
from tests.support.decks import deck_starting


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=str)
@pytest.mark.parametrize("level", BANDS)
def test_the_bands_hold_in_fresh_games(level, rules):
    least, most = BANDS[level]
    for seed in known_seeds(level, rules)[:3]:
        deck = shuffle(seed)
        start, player = Position.from_deck(deck), Casual("fresh")
        games = [player.play(start, rules) for _ in range(2000)]
        rounds = [1 + game.moves.count(DEAL) for game in games if game.cards_left == 4]
        assert least <= len(rounds) / len(games) <= most
        assert min(rounds) >= 10
        assert solve(start, rules).cards_left == 4


def test_counting_wins_agrees_with_playing_the_games():
    deck = shuffle(find_seed(Level.MEDIUM, STANDARD, map(str, count())))
    player = Casual("same")
    wins = sum(player.play(Position.from_deck(deck), STANDARD).cards_left == 4 for _ in range(300))
    assert 0 < wins == casual_wins(deck, STANDARD, 300, "same")


def test_a_deal_that_is_over_early_or_cant_be_won_has_no_level():
    quick = parse_deck(deck_starting("AS AH AD 2S AC 2H 2D 2C"))
    assert casual_wins(quick, STANDARD, 100, "quick") > 90
    assert level_of(quick, STANDARD) is None
    assert level_of(shuffle("aces"), STANDARD) is None


def test_random_takes_any_seed_and_a_search_can_run_out():
    assert find_seed(Level.RANDOM, STANDARD, ["aces"]) == "aces"
    assert find_seed(Level.EASY, STANDARD, ["aces"]) is None


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=str)
@pytest.mark.parametrize("level", BANDS)
def test_the_stored_seeds_are_what_these_weights_find(level, rules):
    assert tuple(islice(search(level, rules), 2)) == known_seeds(level, rules)[:2]
    assert {level_of(shuffle(seed), rules) for seed in known_seeds(level, rules)} == {level}
