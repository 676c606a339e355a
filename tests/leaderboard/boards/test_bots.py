import pytest
from django.test import Client

from game.bot import Expert
from game.deals.grades import grade
from game.deals.models import Day
from game.engine import STANDARD, parse_start
from game.play import expert
from game.play.logs import load
from game.play.models import Game
from game.play.new_games import start_daily
from game.play.tasks import expert_plays
from leaderboard.boards import pages
from leaderboard.boards.daily import Board
from leaderboard.models import Result
from leaderboard.tasks import verify
from tests.support.decks import WINNABLE, best_line
from tests.support.games import new_player, pin, ranked_game

API = "/api/v1/days/today/leaderboard"

pytestmark = pytest.mark.usefixtures("eager_tasks")


def as_bot(game):
    game.player.is_bot = True
    game.player.save()


def test_the_expert_plays_once_through_the_log_and_shows_only_when_verified(client, day):
    expert_plays()
    expert_plays()
    played = Expert().play(parse_start(WINNABLE), STANDARD)
    assert load(Game.objects.get()).history.line() == list(played.moves)
    assert client.get(API).json()["entries"] == []
    verify()
    board = client.get(API).json()
    row = board["expert"]
    assert (board["entries"], board["players"]) == ([row], 0)
    assert (row["name"], row["rank"], row["bot"]) == ("Expert", None, True)
    assert (row["cards_left"], row["time_ms"]) == (played.cards_left, 1500 * len(played.moves))
    assert client.get(f"/api/v1/games/{Game.objects.get().public_id}/replay").status_code == 403


def test_its_row_shows_on_the_home_page_however_far_down_it_is(client, day, noon):
    expert_plays()
    verify()
    for _ in range(5):
        ranked_game(noon, best_line(WINNABLE), 1)
    assert "<bdi>Expert</bdi>" in client.get("/").text


def test_visiting_bots_dont_push_people_off_the_home_page(client, day, noon):
    for _ in range(6):
        as_bot(ranked_game(noon, ["finish"], 1))
    ranked_game(noon, ["finish"], 9, "slow and steady")
    assert "slow and steady" in client.get("/").text


def test_staff_cant_give_it_a_rank(admin_client, day):
    expert_plays()
    bot = Game.objects.get().player
    form = {"name": "Robot", "username": "someone", "is_active": "on"}
    admin_client.post(f"/admin/players/player/{bot.pk}/change/", form)
    bot.refresh_from_db()
    assert (bot.name, bot.username, bot.is_bot) == ("Robot", "expert@bots", True)


def test_a_person_called_expert_keeps_the_name(day):
    new_player("Expert")
    expert_plays()
    assert Game.objects.get().player.is_bot


def test_staff_can_still_replace_or_delete_a_day_that_only_it_has_played(admin_client, day):
    expert_plays()
    verify()
    pinned = pin(day.date, "aces", STANDARD)
    assert Board(day.date).count_rows() == 0
    grade(pinned)
    expert.play_day(day)  # a worker that read the day just before the pin
    expert_plays()
    verify()
    assert (Game.objects.get().deck, Result.objects.get().status) == (pinned.deck, "verified")
    admin_client.post(f"/admin/deals/day/{day.pk}/delete/", {"post": "yes"})
    assert not Day.objects.exists()


@pytest.mark.parametrize("page_size", [1, 2, 3, 100])
def test_bots_change_nobodys_rank_on_any_page(client, day, noon, monkeypatch, page_size):
    monkeypatch.setattr(pages, "PAGE_SIZE", page_size)
    seconds = [1, 2, 2, 2, 2, 3, 4, 5]
    games = [ranked_game(noon, ["finish"], each) for each in seconds]
    for index in (0, 2, 5):
        as_bot(games[index])
    numbers = range(1, client.get(API).json()["pages"] + 1)
    ranks = [
        row["rank"] for page in numbers for row in client.get(API, {"page": page}).json()["entries"]
    ]
    assert ranks == [None, 1, None, 1, 1, None, 4, 5]
    assert ranks == [Board(day.date).entry_of(game).rank for game in games]


def test_a_client_marks_its_new_guest_as_a_bot_but_never_a_person(client, day):
    def start(client):
        return client.post("/api/v1/games", {"mode": "daily", "bot": True}, "application/json")

    assert start(client).json() == start(client).json()
    assert Game.objects.get().player.is_bot
    person = Client()
    person.force_login(start_daily(new_player()).player)
    assert start(person).status_code == 409
