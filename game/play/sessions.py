"""Noticing that the session or token behind an open socket has ended.

A move reads nothing from the database, so each process checks all its sockets' sessions together on
a timer. A notice that a player has signed out, changed their password or been banned also has that
player's sockets checked before their next action.
"""

import asyncio
import json
import logging
from collections.abc import Collection
from typing import NamedTuple, Protocol

from channels.db import database_sync_to_async
from django.db import Error as DatabaseError

from game.common import sql
from game.tokens.models import Token

_logger = logging.getLogger(__name__)
_CHECK_SECONDS = 3


class SignIn(NamedTuple):
    """What a socket was opened with. It lapses if any part changes."""

    #: A session's key, or a token's digest.
    key: str
    player: int
    password_hash: str


class Socket(Protocol):
    async def sign_out(self) -> None: ...


def _lapsed(sign_ins: Collection[SignIn]) -> set[SignIn]:
    # With a thousand sockets, the ORM would take long enough to hold up their moves.
    listed, wanted = sql.json_list("text"), json.dumps([each.key for each in sign_ins])
    sessions = sql.select(
        f"SELECT session_key FROM django_session WHERE session_key IN ({listed})"
        " AND expire_date > %s"
        f" UNION ALL SELECT digest FROM {Token._meta.db_table} WHERE digest IN ({listed})",
        wanted,
        sql.now_as_text(),
        wanted,
    )
    players = sql.select(
        f"SELECT id, password FROM players_player WHERE id IN ({sql.json_list('bigint')})"
        " AND is_active",
        json.dumps([each.player for each in sign_ins]),
    )
    keys, hashes = {key for (key,) in sessions}, dict(players)
    return {
        each
        for each in sign_ins
        if each.key not in keys or hashes.get(each.player) != each.password_hash
    }


class SessionWatch:
    def __init__(self) -> None:
        self._sockets: dict[Socket, SignIn] = {}
        self._doubted: set[Socket] = set()
        self._checking: asyncio.Task[None] | None = None

    def add(self, socket: Socket, sign_in: SignIn) -> None:
        self._sockets[socket] = sign_in
        if self._checking is None:
            self._checking = asyncio.create_task(self._check_all())

    def remove(self, socket: Socket) -> None:
        self._sockets.pop(socket, None)
        self._doubted.discard(socket)
        if not self._sockets and self._checking is not None:
            self._checking.cancel()
            self._checking = None

    def doubt(self, player: int) -> None:
        self._doubted |= {socket for socket, each in self._sockets.items() if each.player == player}

    async def admits(self, socket: Socket) -> bool:
        """Whether the socket may act. If not, it has been signed out."""
        return socket not in self._doubted or not await self._check([socket])

    async def _check_all(self) -> None:
        while True:
            await asyncio.sleep(_CHECK_SECONDS)
            try:
                await self._check(list(self._sockets))
            except DatabaseError as error:
                _logger.warning("Couldn't check the sockets' sessions: %s", error)
            except Exception:  # if the loop ended, no later sign-out would be noticed
                _logger.exception("Couldn't check the sockets' sessions.")

    async def _check(self, sockets: list[Socket]) -> list[Socket]:
        """Sign out those whose sessions have ended, and return them."""
        sign_ins = {socket: self._sockets[socket] for socket in sockets}
        doubted = self._doubted & sign_ins.keys()
        lapsed = await database_sync_to_async(_lapsed, thread_sensitive=False)(sign_ins.values())
        ended = [socket for socket, each in sign_ins.items() if each in lapsed]
        self._doubted -= doubted.difference(ended)
        for socket in ended:
            await socket.sign_out()
        return ended


session_watch = SessionWatch()
