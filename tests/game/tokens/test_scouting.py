import pytest

from game.common.refusals import RefusedError
from game.events import entrants
from game.play.new_games import start_daily
from game.races import rooms
from game.tokens import changes
from tests.support.events import new_event
from tests.support.games import new_player, next_day, play
from tests.support.tokens import bearing, post


@pytest.fixture(autouse=True)
def members_only(settings):
    settings.MEMBERS_ONLY = True


def test_a_bot_plays_each_daily_only_after_its_owner_has_finished(ada, issued, noon):
    def start():
        return post(bearing(issued.secret), "games", mode="daily")

    assert "Ada must play it and press Finish first." in start().json()["detail"]
    play(game := start_daily(ada), ["d"] * 12)
    assert start().status_code == 403
    play(game, ["finish"])
    assert start().status_code == 200
    next_day(noon)
    assert start().status_code == 403
    assert post(bearing(issued.secret), "games", mode="practice").status_code == 200


@pytest.mark.parametrize("kind", [rooms, entrants])
def test_only_one_of_an_account_and_its_bots_has_a_seat(ada, bot, kind):
    place = rooms.create(new_player()) if kind is rooms else new_event()
    family = [ada, bot, changes.make_bot(ada, "Sibling").token.player]
    for seated in family:
        for _ in range(2):
            kind.join(place, seated)
        for other in set(family) - {seated}:
            with pytest.raises(RefusedError, match=f"{seated.name} has joined already"):
                kind.join(place, other)
        kind.leave(place, seated)


def test_an_open_site_has_neither_rule(ada, bot, settings):
    settings.MEMBERS_ONLY = False
    rooms.join(room := rooms.create(ada), bot)
    assert (start_daily(bot).player, room.members.count()) == (bot, 2)
