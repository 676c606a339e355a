"""Sending without first asking the system whether the socket has room.

Twisted registers a socket for writing on each message, waits to be told that it may write, and then
unregisters it. Nearly always it could have written at once, as asyncio's own transports do, and the
asking costs more than the sending.
"""

import asyncio
from typing import Any

from twisted.internet import tcp


def write_eagerly(reactor: Any) -> None:
    wait_for, stop_waiting = reactor.addWriter, reactor.removeWriter
    #: Those that have something to write, and haven't tried yet.
    untried: dict[Any, None] = {}

    def add(writer: Any) -> None:
        if not isinstance(writer, tcp.Server):
            wait_for(writer)
            return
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
