from datetime import timedelta

from game.bot import Level
from game.coach.models import Assessment
from game.coach.tasks import review
from game.engine import STANDARD, parse_deck
from game.play.new_games import start_daily, start_practice
from tests.support.decks import HARD, UNWINNABLE, WINNABLE, best_line, line_of, losing_line
from tests.support.games import new_player, play


def practised(player, actions, level=Level.HARD, deck=HARD):
    return play(start_practice(player, STANDARD, parse_deck(deck), level=level), actions).game


def test_it_lists_your_own_practice_games_and_sums_up_the_unaided_ones(client, player, day, noon):
    won = practised(player, line_of(HARD))
    lost = practised(player, losing_line(WINNABLE), deck=WINNABLE)
    helped = practised(player, ["d"], deck=UNWINNABLE)
    unfinished = practised(player, ["d"], Level.EASY)
    client.post(f"/api/v1/games/{helped.public_id}/advice", {"kind": "hint"}, "application/json")
    play(helped, ["finish"])
    others = [practised(new_player(), ["finish"]), play(start_daily(player), ["finish"]).game]

    page = client.get("/practice/history/")
    assert [game for game, _ in page.context["games"]] == [unfinished, helped, lost, won]
    none, given_up, careless, perfect = (accuracy for _, accuracy in page.context["games"])
    assert (none, given_up, perfect) == (None, None, 100)
    [hard] = page.context["levels"]
    assert (hard["label"], hard["games"], hard["wins"]) == ("Hard", 2, 1)
    assert hard["accuracy"] == (careless + 100) / 2 < 100
    assert all(f"{game.public_id}/review/" in page.text for game in (won, lost, helped))
    assert not any(str(game.public_id) in page.text for game in others)


def test_a_restart_neither_forgets_help_nor_counts_again(client, player):
    hinted = practised(player, ["d"])
    client.post(f"/api/v1/games/{hinted.public_id}/advice", {"kind": "hint"}, "application/json")
    restarted = practised(player, line_of(HARD))
    practised(player, ["finish"], deck=WINNABLE)
    practised(player, best_line(WINNABLE), deck=WINNABLE)

    page = client.get("/practice/history/").context
    assert [game.helped for game, _ in page["games"]] == [False, False, True, True]
    assert [(level["games"], level["wins"]) for level in page["levels"]] == [(1, 0)]
    assert client.get(f"/api/v1/games/{restarted.public_id}/summary").json()["helped"]


def test_it_comes_in_pages_and_a_stranger_has_an_empty_one(client, player, noon):
    for _ in range(26):
        start_practice(player, STANDARD)
        noon.shift(timedelta(minutes=1))
    counts = [
        len(client.get("/practice/history/", {"page": page}).context["games"])
        for page in (1, 2, 99, "x")
    ]
    assert counts == [25, 1, 1, 25]
    client.logout()
    assert "no practice games yet" in client.get("/practice/history/").text


def test_a_worker_assesses_a_game_that_nobody_has_asked_about(player, eager_tasks):
    game = practised(player, line_of(HARD))
    assert not Assessment.objects.get(game=game).ready
    review.delay()
    assert list(Assessment.objects.values_list("ready", "accuracy")) == [(True, 100)]
