"""A showdown's game in a server process: what it shows, and when its clock starts."""

import asyncio
from datetime import timedelta

import pytest
from django.utils import timezone

from game.engine import DEAL
from game.play.lockstep import RoundClosedError
from game.play.models import Game
from game.play.progress import Progress
from game.races.showdowns import tables
from game.races.showdowns.rounds import Round
from tests.support.decks import HARD


class Socket(list):
    """It stands in for the database's writer too."""

    async def tell(self, message):
        self.append(message)

    async def store(self, step):
        return True


@pytest.fixture(autouse=True)
def no_ticker(monkeypatch, noon):
    monkeypatch.setattr(tables._ticker, "add", lambda game: None)


def seat(number, opens_at):
    far = opens_at + timedelta(hours=1)
    return tables.Seat(Round(1, number, 15, opens_at, None, None, far, False, {}, 0, 1, 0, 0, 1), 1)


def table_in_first_round():
    now, socket = timezone.now(), Socket()
    game = Game(mode="showdown", deck=HARD, started_at=now, closes_at=now + timedelta(hours=1))
    live = tables.LockstepGame(Progress.opening(game), socket, seat(1, now))
    live.watchers.append(socket)
    return live, socket


@pytest.mark.parametrize(("sent_after", "charged_ms"), [(0, 3000), (0.9, 3000), (5, 6000)])
def test_the_time_that_cards_take_to_go_out_isnt_thinking_time(noon, sent_after, charged_ms):
    async def play():
        live, socket = table_in_first_round()
        await live.follow(seat(2, timezone.now() + timedelta(milliseconds=1)), [(1, "d", 0)])
        assert (socket[-1]["stock"], socket[-1]["legal"]) == (48, [])
        with pytest.raises(RoundClosedError, match="Round 1 has closed"):
            await live.act(DEAL, 0, socket)
        noon.shift(timedelta(seconds=sent_after, milliseconds=1))
        while len(socket) < 2:
            await asyncio.sleep(0.001)
        assert (socket[-1]["stock"], socket[-1]["round"]["open"]) == (44, True)
        noon.shift(3)
        return (await live.act(DEAL, 1, socket)).at_ms

    assert asyncio.run(asyncio.wait_for(play(), 60)) == charged_ms


def test_an_action_at_the_limit_is_refused_before_any_process_has_closed_the_round(noon):
    async def play():
        live, socket = table_in_first_round()
        noon.shift(15)
        await live.act(DEAL, 0, socket)

    with pytest.raises(RoundClosedError):
        asyncio.run(play())
