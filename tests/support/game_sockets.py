"""Sockets to the whole ASGI application, in this process, where tests can move the clock."""

import pytest
from channels.db import database_sync_to_async
from channels.testing import WebsocketCommunicator
from django.db import close_old_connections
from django.test import Client

from acesup_site.asgi import application


class Socket(WebsocketCommunicator):
    async def next(self):
        message = await self.receive_json_from(30)
        if message["type"] == "state":
            self.state = message
        return message

    async def act(self, action, version=None):
        message = {"type": "finish"} if action == "finish" else {"type": "move", "move": action}
        version = self.state["version"] if version is None else version
        await self.send_json_to({**message, "version": version})
        return await self.next()


@pytest.fixture(autouse=True)
def connections_go_back(monkeypatch):
    """Channels' test client stops threads from returning theirs, which would empty the pool."""
    monkeypatch.setattr("channels.testing.application.no_op", close_old_connections)


@pytest.fixture
def any_pace(monkeypatch):
    monkeypatch.setattr("game.play.flood_guard.BURST", 10**6)


@pytest.fixture
async def connect():
    """Opens a game's socket as its player, or as ``player``. Gives None if refused."""
    sockets = []

    async def connect(
        game, player="its own", origin="http://localhost:8000", path=None, host=None, greeted=True
    ):
        client = Client()
        if player is not None:
            owner = await database_sync_to_async(lambda: game.player)()
            await database_sync_to_async(client.force_login)(
                owner if player == "its own" else player
            )
        cookie = "; ".join(f"{name}={each.value}" for name, each in client.cookies.items())
        headers = {"host": host or "localhost:8000", "origin": origin, "cookie": cookie}
        socket = Socket(
            application,
            path or game.socket_path,
            [(name.encode(), value.encode()) for name, value in headers.items() if value],
        )
        sockets.append(socket)
        accepted, _ = await socket.connect(30)
        if not accepted:
            return None
        if greeted:
            await socket.next()
        return socket

    yield connect
    for socket in sockets:
        await socket.disconnect(timeout=30)
