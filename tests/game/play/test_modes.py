"""What a game allows follows from its stored mode, and from nothing else."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.db import IntegrityError
from django.utils import timezone

from acesup_site.operations.cleaning import delete_batch
from game.deals.changes import remove
from game.engine import UNDO, IllegalActionError
from game.play.logs import DamagedLogError, load
from game.play.models import Game
from game.play.modes import POLICIES, Mode, Policy, Ranking, Secrecy
from game.play.new_games import start_past_daily, start_retry
from tests.support.decks import UNWINNABLE
from tests.support.games import new_player, next_day, play, signed_in

STRICT = Policy(False, False, Ranking.NONE, Secrecy.UNTIL_CLOSING_TIME, kept_for_ever=True)


@pytest.fixture
def game_of(day, monkeypatch):
    """The mode "strict" stands for one to come. Like practice, it has no day and no room."""
    monkeypatch.setitem(POLICIES, "strict", STRICT)

    def game_of(mode):
        now, player = timezone.now(), new_player()
        if mode == Mode.DAILY:
            (game := Game.of_day(player, day, started_at=now)).save()
            return game
        closes_at = (
            now + timedelta(minutes=5) if mode in (Mode.RACE, Mode.SHOWDOWN, "strict") else None
        )
        return Game.objects.create(
            mode=mode, player=player, deck=UNWINNABLE, started_at=now, closes_at=closes_at
        )

    return game_of


def test_every_mode_has_a_policy():
    assert set(POLICIES) == set(Mode)


@pytest.mark.parametrize(
    ("mode", "allowed"),
    [
        ("daily", {"undo", "board", "public later", "kept"}),
        ("race", {"undo", "public later", "kept"}),
        ("showdown", {"undo", "public later", "kept"}),
        ("archive", {"undo", "advice", "own replay", "kept"}),
        ("practice", {"undo", "advice", "own replay"}),
        ("puzzle", {"undo"}),
        ("strict", {"public later", "kept"}),
    ],
)
def test_each_mode_allows_what_it_says(game_of, noon, mode, allowed):
    game = game_of(mode)
    client, route = signed_in(game.player), f"/api/v1/games/{game.public_id}"
    found = {"undo": UNDO in play(game, ["d"]).legal_actions()}
    hint = client.post(f"{route}/advice", {"kind": "hint"}, "application/json")
    found["advice"] = hint.status_code == 200
    found["own replay"] = client.get(f"{route}/replay").status_code == 200
    play(game, ["finish"])
    found["board"] = game.endings.get().pending
    noon.shift(timedelta(days=2))
    found["public later"] = signed_in(new_player()).get(f"{route}/replay").status_code == 200
    noon.shift(timedelta(days=90))
    while delete_batch():
        pass
    found["kept"] = Game.objects.contains(game)
    assert set(filter(found.get, found)) == allowed


def test_an_undo_that_the_mode_forbids_is_refused_and_doesnt_verify(game_of, monkeypatch):
    with pytest.raises(IllegalActionError, match="no undo"):
        play(game_of("strict"), ["d", "u"])
    play(game := game_of("practice"), ["d", "u"])
    monkeypatch.setitem(POLICIES, "practice", replace(POLICIES["practice"], undo=False))
    with pytest.raises(DamagedLogError, match="doesn't replay at action 2"):
        load(game)


@pytest.mark.parametrize(("mode", "has_day"), [("", False), ("daily", False), ("practice", True)])
def test_a_game_cant_be_stored_without_a_mode_that_fits(day, mode, has_day):
    with pytest.raises(IntegrityError):
        Game.objects.create(
            mode=mode, day=day if has_day else None, player=new_player(), started_at=timezone.now()
        )


def test_an_archive_game_and_its_retry_become_practice_when_their_day_is_deleted(day, noon):
    next_day(noon, 2)
    start_retry(start_past_daily(new_player(), day))
    assert list(Game.objects.values_list("mode", flat=True)) == ["archive"] * 2
    remove(day.date)
    assert list(Game.objects.values_list("mode", "past_day")) == [("practice", None)] * 2
