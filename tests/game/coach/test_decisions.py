"""The part of a review that opens as soon as a game is over."""

import json
import re
from dataclasses import replace
from itertools import accumulate

import pytest

from game.analysis import judge_play
from game.bot import BANDS, Casual, Novice, known_seeds
from game.coach import reasons
from game.coach.decisions import _decision
from game.deals.models import Day
from game.engine import (
    ALL_CARDS,
    RULE_SETS,
    STANDARD,
    History,
    Position,
    parse_deck,
    parse_position,
    shuffle,
)
from game.play.new_games import start_daily, start_past_daily, start_practice
from tests.support.decks import HARD, line_of
from tests.support.games import new_player, play, ranked_game, signed_in

EXPERTS = line_of(HARD)
NOVICES = (*line_of(HARD, Novice("a")), "finish")


@pytest.fixture
def day(day):
    Day.objects.update(deck=HARD)
    return Day.objects.get()


def report(game):
    return signed_in(game.player).get(f"/api/v1/games/{game.public_id}/review").json()


def page(game):
    return signed_in(game.player).get(f"/games/{game.public_id}/review/").text


def test_an_open_daily_has_its_decisions_at_once_with_no_worker(day, player):
    game = play(start_daily(player), NOVICES).game
    found = report(game)
    assert (found["status"], found["moves"]) == ("waiting", None)
    kept = 1
    for decision in found["decisions"]:
        kept *= 1 - decision["cost"] / 100
        assert decision["crowd"] is None
        assert decision["same"] == (
            sorted(decision["yours"]["columns"]) == sorted(decision["expert"]["columns"])
        )
    assert found["accuracy"] == pytest.approx(100 * kept, abs=2)
    worst = max(found["decisions"], key=lambda each: each["cost"])
    assert worst["key"]
    assert all(words in page(game) for words in (worst["why"], f"Cost {worst['cost']}%"))


def test_a_stuck_daily_has_none_since_it_can_go_on_but_a_stuck_practice_game_has(db, noon, player):
    practice = play(start_practice(player, STANDARD, parse_deck(HARD)), NOVICES[:-1]).game
    assert report(practice)["decisions"]
    Day.objects.create(date="2031-05-14", deck=HARD, graded=True, best=4)
    daily = play(start_daily(player), NOVICES[:-1]).game
    assert (report(daily)["status"], report(daily)["decisions"]) == ("unfinished", None)
    assert "The expert</b>" not in page(daily)


def test_it_names_no_card_that_the_player_hasnt_seen(day, player):
    ninth_deal = [at for at, move in enumerate(NOVICES) if move == "d"][8]
    progress = play(start_daily(player), [*NOVICES[: ninth_deal + 1], "finish"])
    found = report(progress.game)
    assert found["accuracy"] is None
    assert found["decisions"]
    shown = json.dumps(found) + page(progress.game)
    for card in progress.history.position.stock:
        assert f'"{card}"' not in shown
        assert not re.search(rf"\b{card.name}", shown)


def rounds_of(start, rules, bot):
    opening = History.start(start, rules)
    line = opening.until_ending(bot.play(start, rules).moves)
    return judge_play(accumulate(line, History.play, initial=opening)).rounds


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=str)
def test_each_reason_is_about_cards_on_the_table_whatever_the_stocks_order(rules):
    seeds, openings = [seed for level in BANDS for seed in known_seeds(level, rules)[:6]], set()
    for seed in seeds:
        for bot in (Novice(seed), Casual(seed)):
            for played in rounds_of(Position.from_deck(shuffle(seed)), rules, bot):
                decision = _decision(played, rules, None)
                opening, end = (
                    replace(each, stock=each.stock[::-1]) for each in (played.opening, played.end)
                )
                assert _decision(replace(played, opening=opening, end=end), rules, None) == decision
                named = {card for card in ALL_CARDS if re.search(rf"\b{card.name}", decision.why)}
                assert named <= {card for column in opening.columns for card in column}
                openings.add(decision.why[:14])
    assert len(openings) >= 4


@pytest.mark.parametrize(
    ("yours", "best", "reason"),
    [
        ("KS / QS / 2H / 3D", "KS / - / 2H / 3D", "could have discarded the queen of spades"),
        ("QH AC / KS / 2H / 3D", "QH / KS 2H / AC / 3D", "left an ace on the queen of hearts"),
        ("KS / 8H / QD / JC", "KS / 8H / QD / -", "gets rid of the jack of clubs"),
        ("KS / 8H / QD / JC", "KS / 8H TS / QD / JC", "keeps the 10 of spades"),
        ("KS / 8H / QD / JC", "KS / 8H JC / QD / -", "leaves a column empty"),
        ("KS / 8H JC / QD / -", "KS / 8H / QD / JC", "unburies a card for free"),
        ("KS / 8H JC / QD / 2H", "KS / 8H / QD 2H / JC", "covers the 8 of hearts, with 1 card"),
    ],
)
def test_the_reason_is_the_plainest_difference_between_the_tables(yours, best, reason):
    stock = "AS AH AD " + ("2S" if "AC" in yours else "AC 2S 3S 4S 5S")
    tables = (parse_position(f"{table} / {stock}") for table in (yours, best))
    assert reason in reasons._difference(*tables, STANDARD)


def test_once_the_day_closes_a_key_decision_shows_how_the_ranked_people_chose(day, noon):
    mine = ranked_game(noon, NOVICES, 60)
    for _ in range(3):
        ranked_game(noon, EXPERTS, 60)
    ranked_game(noon, EXPERTS, 60, player=new_player(is_bot=True))
    ranked_game(noon, EXPERTS, 60).player.delete()
    assert {each["crowd"] for each in report(mine)["decisions"]} == {None}

    noon.shift(24 * 3600)
    decisions = report(mine)["decisions"]
    assert [each["crowd"] is not None for each in decisions] == [each["key"] for each in decisions]
    parting = next(each for each in decisions if each["key"] and not each["same"])
    shares = [(each["players"], each["yours"], each["experts"]) for each in parting["crowd"]]
    assert shares == [(3, False, True), (1, True, False)]
    assert "How the 4 players who reached this table chose" in page(mine)

    archived = play(start_past_daily(new_player(), day), EXPERTS).game
    assert next(each for each in report(archived)["decisions"] if each["key"])["crowd"]
