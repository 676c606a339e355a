"""How Twisted writes to a connection."""

import asyncio
from typing import Any

from daphne.server import reactor
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet import tcp

from game.play.protocol import LARGEST_SENT_BYTES

_MOST_UNSENT_BYTES = 2 * LARGEST_SENT_BYTES


def _drop_if_unread(connection: Any) -> None:
    """Twisted would keep all that is sent to a websocket whose client never reads."""
    unsent = len(connection.dataBuffer) - connection.offset + connection._tempDataLen
    if unsent > _MOST_UNSENT_BYTES and isinstance(connection.protocol, WebSocketProtocol):
        connection.abortConnection()


def write_eagerly() -> None:
    """Send without first asking the system whether the socket has room.

    Twisted registers a socket for writing on each message, waits to be told that it may write, and
    then unregisters it. Nearly always it could have written at once, as asyncio's own transports
    do, and the asking costs more than the sending.
    """
    wait_for, stop_waiting = reactor.addWriter, reactor.removeWriter
    #: Those that have something to write, and haven't tried yet.
    untried: dict[Any, None] = {}

    def add(writer: Any) -> None:
        if not isinstance(writer, tcp.Server):
            wait_for(writer)
            return
        _drop_if_unread(writer)
        if not untried:
            asyncio.get_event_loop().call_soon(try_all)
        untried[writer] = None

    def remove(writer: Any) -> None:
        untried.pop(writer, None)
        stop_waiting(writer)

    def try_all() -> None:
        while untried:
            writer = next(iter(untried))
            try:
                # It removes itself if all went out. Closing and failing are left to Twisted.
                is_done = not (writer.disconnecting or writer.doWrite() or writer in untried)
            except Exception:
                is_done = False
            untried.pop(writer, None)
            if not is_done and writer.connected:
                wait_for(writer)

    reactor.addWriter, reactor.removeWriter = add, remove
