import random
from itertools import accumulate, count, islice

import pytest

from game.bot import (
    BANDS,
    Casual,
    Expert,
    Level,
    Novice,
    Sound,
    View,
    casual_wins,
    find_seed,
    key_decisions,
    known_seeds,
    level_of,
    novice_wins,
    sound_wins,
)
from game.bot._known_seeds import search
from game.engine import (
    ACES_ONLY,
    DEAL,
    RULE_SETS,
    STANDARD,
    Discard,
    Move,
    Position,
    parse_deck,
    parse_position,
    shuffle,
)
from game.solver import solve
from tests.support.decks import deck_starting
from tests.support.players import random_game, tipped_game, wins_of

each_rule_set = pytest.mark.parametrize("rules", RULE_SETS.values(), ids=str)
each_level = pytest.mark.parametrize("level", BANDS)


def decks(level, rules, count):
    return [shuffle(seed) for seed in known_seeds(level, rules)[:count]]


def test_the_bands_are_as_the_docs_give_them():
    assert BANDS == {"easy": (0.70, 1.0), "medium": (0.20, 0.55), "hard": (0.0, 0.10)}


@each_rule_set
@each_level
def test_the_bands_hold_in_fresh_games(level, rules):
    least, most = BANDS[level]
    for deck in decks(level, rules, 5):
        start = Position.from_deck(deck)
        assert least <= novice_wins(deck, rules, 2000, "fresh") / 2000 <= most
        assert sound_wins(deck, rules, 500, "fresh") / 500 >= 0.7
        assert key_decisions(deck, rules) >= (1 if rules is ACES_ONLY else 4)
        game = Expert().play(start, rules)
        assert game.cards_left == solve(start, rules).cards_left == 4
        assert 1 + game.moves.count(DEAL) >= 10


def test_a_stronger_player_wins_more_at_every_level_and_careless_play_loses_more_at_each():
    ladders = []
    for level in BANDS:
        chosen, chance = decks(level, STANDARD, 20), random.Random(0)
        starts = [Position.from_deck(deck) for deck in chosen]
        ladder = [sum(wins_of(random_game, start, STANDARD, 20, chance) / 20 for start in starts)]
        for wins in (novice_wins, sound_wins):
            ladder.append(sum(wins(deck, STANDARD, 100, "ladder") / 100 for deck in chosen))
        ladder.append(sum(Expert().play(start, STANDARD).cards_left == 4 for start in starts))
        assert ladder == sorted(ladder), level
        casual = sum(casual_wins(deck, STANDARD, 100, "ladder") / 100 for deck in chosen)
        assert ladder[0] < casual < ladder[2] <= ladder[3] == len(chosen)
        ladders.append(ladder)
    for careless in (0, 1):
        easy, medium, hard = (ladder[careless] for ladder in ladders)
        assert easy > medium > hard


@each_level
def test_the_novice_wins_as_often_as_a_player_written_from_the_tips(level):
    chosen, chance = decks(level, STANDARD, 4), random.Random(0)
    for deck in chosen:
        by_tips = wins_of(tipped_game, Position.from_deck(deck), STANDARD, 150, chance) / 150
        assert novice_wins(deck, STANDARD, 2000, "tips") / 2000 == pytest.approx(by_tips, abs=0.12)


@pytest.mark.parametrize(
    ("table", "firsts"),
    [
        ("2C AH / 5S 9D / KS / -", {"m24"}),  # it uncovers a discard
        ("2C AH / 5C 9D / KS / -", {"m14"}),  # an ace
        ("2C 3H / 5C 9D / KS / -", {"m14", "m24"}),  # any card that covers another
        ("3H / 9D / KS / -", {"d"}),
        ("2C AH / 5S 9D / KS / 2S", {"x4"}),
    ],
)
def test_the_novice_follows_the_tips_in_order(table, firsts):
    stock = [card for card in ("AH", "AS", "AD", "AC", "7C") if card not in table][:4]
    view, novice = View.of(parse_position(f"{table} / {' '.join(stock)}"), STANDARD), Novice("a")
    assert {str(novice.plan(view)[0]) for _ in range(50)} == firsts


def ways_to_end(position, rules):
    """Each table with nothing to discard that the round can reach, and whether it is played out."""
    legal = rules.legal_actions(position)
    discards = [action for action in legal if isinstance(action, Discard)]
    moves = [m for m in legal if isinstance(m, Move) and len(position.columns[m.source]) > 1]
    ways = {} if discards else {position: not moves}
    for action in discards + moves:
        ways |= ways_to_end(rules.apply(position, action), rules)
    return ways


def rounds_of(player, deck):
    """The table at the start and at the end of each round that ends in a deal."""
    opening = position = Position.from_deck(deck)
    for action in player.play(opening, STANDARD).moves:
        before, position = position, STANDARD.apply(position, action)
        if action == DEAL:
            yield opening, before
            opening = position


def worth(position):
    return Expert().worth_of_dealing(View.of(position, STANDARD))


def test_key_decisions_are_those_that_trying_every_way_finds():
    for deck in decks(Level.MEDIUM, STANDARD, 5):
        start = Position.from_deck(deck)
        moves = Expert().play(start, STANDARD).moves
        tables = list(accumulate(moves, STANDARD.apply, initial=start))
        openings = [start, *(tables[at + 1] for at, move in enumerate(moves) if move == DEAL)]
        keys = 0
        for ways in (ways_to_end(each, STANDARD) for each in openings if each.stock):
            worst = min(worth(end) for end, is_played_out in ways.items() if is_played_out)
            keys += worst < 0.8 * max(map(worth, ways))
        assert key_decisions(deck, STANDARD) == keys


def test_sound_play_varies_but_stays_within_5_percent_of_the_best_way():
    player = Sound("a")
    rounds = {
        each for deck in decks(Level.HARD, STANDARD, 4) * 10 for each in rounds_of(player, deck)
    }
    assert len(rounds) > len({opening for opening, _ in rounds})
    for opening, end in rounds:
        assert worth(end) >= 0.95 * max(map(worth, ways_to_end(opening, STANDARD))) - 1e-6


@pytest.mark.parametrize(
    ("bot", "wins"), [(Casual, casual_wins), (Novice, novice_wins), (Sound, sound_wins)]
)
def test_counting_wins_agrees_with_playing_the_games(bot, wins):
    deck, player = shuffle(find_seed(Level.MEDIUM, STANDARD, map(str, count()))), bot("same")
    won = sum(player.play(Position.from_deck(deck), STANDARD).cards_left == 4 for _ in range(300))
    assert 0 < won == wins(deck, STANDARD, 300, "same")


def test_a_deal_that_is_over_early_or_cant_be_won_has_no_level():
    quick = parse_deck(deck_starting("AS AH AD 2S AC 2H 2D 2C"))
    assert novice_wins(quick, STANDARD, 100, "quick") > 90
    assert level_of(quick, STANDARD) is None
    assert level_of(shuffle("aces"), STANDARD) is None


def test_a_search_passes_over_a_deal_that_random_play_wins_more_often_than_the_novice():
    deck, chance = shuffle(seed := "deal 118"), random.Random(0)
    at_random = wins_of(random_game, Position.from_deck(deck), STANDARD, 100, chance)
    assert at_random > 5 + novice_wins(deck, STANDARD, 100, "a")
    assert (level_of(deck, STANDARD), find_seed(Level.HARD, STANDARD, [seed])) == ("hard", None)


def test_random_takes_any_seed_and_a_search_can_run_out():
    assert find_seed(Level.RANDOM, STANDARD, ["aces"]) == "aces"
    assert find_seed(Level.EASY, STANDARD, ["aces"]) is None


@each_rule_set
@each_level
def test_the_stored_seeds_are_what_these_weights_find(level, rules):
    assert tuple(islice(search(level, rules), 1)) == known_seeds(level, rules)[:1]
    assert {level_of(deck, rules) for deck in decks(level, rules, 25)} == {level}
