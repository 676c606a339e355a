"""No help with an open daily's deck, or with a disguise of it."""

import random
from datetime import timedelta

import pytest

from game.coach.tasks import review
from game.deals import calendar
from game.engine import RULE_SETS, STANDARD, format_deck, parse_deck, shuffle
from game.play.lookalikes import look_alike
from game.play.models import Game
from game.play.new_games import start_practice, start_retry
from tests.support.decks import UNWINNABLE, WINNABLE, losing_line
from tests.support.games import new_player, pin, play, signed_in

CARDS = WINNABLE.split()
ROUNDS = [CARDS[first : first + 4] for first in range(0, 52, 4)]


def renamed(deck, old="CDHS", new="DHSC"):
    return deck.translate(str.maketrans(old, new))


def joined(rounds):
    return " ".join(card for cards in rounds for card in cards)


def swapped(count):
    cards, chance = list(CARDS), random.Random(count)
    for _ in range(count):
        one, other = chance.sample(range(52), 2)
        cards[one], cards[other] = cards[other], cards[one]
    return " ".join(cards)


DISGUISES = {
    "itself": WINNABLE,
    "suits renamed": renamed(WINNABLE),
    "columns mirrored": joined(cards[::-1] for cards in ROUNDS),
    "both, with two swaps": renamed(" ".join(swapped(2).split()[::-1])),
    "five swaps": swapped(5),
    "the last rounds shuffled": " ".join(CARDS[:36] + sorted(CARDS[36:])),
    "the first round moved to the end": joined([*ROUNDS[1:], ROUNDS[0]]),
    "ranks swapped": renamed(WINNABLE, "23456789TJQK", "32547698JTKQ"),
}


@pytest.mark.parametrize("disguise", DISGUISES)
def test_a_disguise_is_seen_through(disguise):
    assert look_alike(DISGUISES[disguise], WINNABLE)


def test_unrelated_shuffles_are_left_alone():
    assert not any(look_alike(format_deck(shuffle(str(seed))), WINNABLE) for seed in range(300))


def ask(game, **question):
    route = f"/api/v1/games/{game.public_id}/advice"
    return signed_in(game.player).post(route, question or {"kind": "hint"}, "application/json")


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=str)
def test_every_kind_of_advice_waits_for_the_day_to_close(day, noon, rules):
    game = start_practice(new_player(), rules, parse_deck(DISGUISES["suits renamed"]))
    watching = [{"kind": "watch", "bot": bot} for bot in ("expert", "casual", "novice", "oracle")]
    for question in [{"kind": "hint"}, {"kind": "can-win"}, *watching]:
        reply = ask(game, **question)
        assert (reply.status_code, "today's daily" in reply.json()["detail"]) == (403, True)
    assert ask(start_practice(game.player, rules, parse_deck(UNWINNABLE))).status_code == 200

    noon.move_to(calendar.ends_at(day.date) + timedelta(minutes=14))  # late games go on
    assert ask(game).status_code == 403
    noon.shift(timedelta(minutes=2))
    assert ask(game).status_code == 200


def test_so_do_the_reviews_lines_and_its_retries(day, noon, eager_tasks):
    game = start_practice(new_player(), STANDARD, parse_deck(WINNABLE))
    play(game, [*losing_line(WINNABLE), "finish"])
    review.delay()

    def seen():
        client, route = signed_in(game.player), f"/api/v1/games/{game.public_id}"
        report = client.get(f"{route}/review").json()
        retry = client.post(f"{route}/retry", {"line": "better", "step": 20}, "application/json")
        page = client.get(f"/games/{game.public_id}/review/").text
        found = [report[key] for key in ("moves", "decisions", "turning_round", "best_cards_left")]
        return [
            *map(bool, found),
            'id="moves"' in page,
            "tableau" in page,
            retry.status_code == 200,
        ]

    assert seen() == [False] * 7
    noon.shift(timedelta(days=1))
    assert seen() == [True] * 7


def test_a_guess_at_a_day_to_come_is_not_confirmed(day):
    tomorrow = pin(day.date + timedelta(days=1), "a guess")
    assert ask(start_practice(new_player(), STANDARD, tomorrow.seed)).status_code == 200


def test_staffs_test_play_has_advice_and_so_has_its_restart(day, admin_client):
    admin_client.post(f"/admin/deals/day/{day.pk}/look/", {"play": "1"})
    game = Game.objects.get()
    assert [ask(each).status_code for each in (game, start_retry(game))] == [200, 200]
    assert ask(start_practice(game.player, STANDARD, parse_deck(WINNABLE))).status_code == 403
