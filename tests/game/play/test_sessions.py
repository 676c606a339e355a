"""A socket plays only while the session that opened it lasts."""

import asyncio

import pytest
from channels.db import database_sync_to_async as in_a_thread
from django.contrib.sessions.models import Session

from game.play import sessions
from game.play.models import LogEntry
from game.players.models import Player
from tests.support.games import new_player, signed_in


def change_password(player):
    player.set_password("another long phrase")
    player.save()


def ban(player):
    player.is_active = False
    player.save(update_fields=["is_active"])


async def close_code(socket):
    return (await socket.receive_output(30))["code"]


@pytest.mark.parametrize("end", [change_password, ban])
async def test_the_next_action_is_refused(game, connect, monkeypatch, end):
    monkeypatch.setattr(sessions, "_CHECK_SECONDS", 600)
    socket = await connect(game)
    await socket.act("x4")
    await in_a_thread(end)(game.player)
    async with asyncio.timeout(30):
        while not sessions.session_watch._doubted:
            await asyncio.sleep(0.01)
    await socket.send_json_to({"type": "finish", "version": 1})
    assert await close_code(socket) == 4401
    assert await LogEntry.objects.acount() == 1


@pytest.mark.parametrize(
    ("end", "code"),
    [
        (lambda: Session.objects.all().delete(), 4401),
        (lambda: Player.objects.update(password="changed"), 4401),
        (lambda: Player.objects.update(is_active=False), 4401),
        (lambda: Player.objects.all().delete(), 4404),
    ],
)
async def test_an_idle_socket_is_closed_even_with_no_notice(game, connect, monkeypatch, end, code):
    monkeypatch.setattr(sessions, "_CHECK_SECONDS", 0.05)
    socket = await connect(game)
    await in_a_thread(end)()
    assert await close_code(socket) == code


async def test_signing_out_on_one_device_leaves_the_other_playing(game, connect):
    def sign_out():
        Player.objects.filter(pk=game.player_id).update(is_guest=False)
        assert signed_in(game.player).post("/accounts/logout/").status_code == 302

    socket = await connect(game)
    await socket.act("x4")
    await in_a_thread(sign_out)()
    assert (await socket.act("u"))["version"] == 2


@pytest.mark.parametrize(("is_signed_in", "code"), [(False, 4401), (True, 4404)])
async def test_a_page_can_ask_why_it_is_refused(game, connect, is_signed_in, code):
    visitor = await in_a_thread(new_player)() if is_signed_in else None
    socket = await connect(game, visitor, path=f"{game.socket_path}?explain=1", greeted=False)
    assert await close_code(socket) == code
