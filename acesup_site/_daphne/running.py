"""Starting the server."""

import sys
from collections.abc import Callable
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, reactor
from daphne.ws_protocol import WebSocketFactory
from twisted.internet import asyncioreactor

from acesup_site._daphne.frames import QuickProtocol
from acesup_site._daphne.garbage import TidyProtocol, collect_only_on_growth
from acesup_site._daphne.writing import write_eagerly
from game.play.protocol import LARGEST_FRAME_BYTES, LARGEST_SENT_BYTES

# How long a client has to answer a close, before its connection is reset and the code may be lost.
# Autobahn rounds the deadline down to a whole second, so its default of 1 can leave no time at all.
_CLOSING_SECONDS = 10


class _Protocol(QuickProtocol, TidyProtocol):
    pass


def run(application: Any, address: str, port: int, ready: Callable[[int], None]) -> bool:
    """Serve until told to stop. ``ready`` gets the port. Says False if it couldn't listen."""
    write_eagerly()
    WebSocketFactory.protocol = _Protocol
    # It sets a context for Twisted's log on every read, and Daphne discards that log.
    vars(asyncioreactor)["callWithLogger"] = lambda _, function, *arguments: function(*arguments)

    def allow_time_to_close() -> None:
        # Daphne turns on ``allowNullOrigin``, and a call that left it out would turn it off.
        server.ws_factory.setProtocolOptions(
            closeHandshakeTimeout=_CLOSING_SECONDS, allowNullOrigin=True
        )

    server = Server(
        application,
        endpoints=[
            f"{endpoint}:backlog=1024"
            for endpoint in build_endpoint_description_strings(host=address, port=port)
        ],
        websocket_handshake_timeout=15,  # longer than a wait for the database
        websocket_max_message_size=LARGEST_SENT_BYTES,
        websocket_max_frame_size=LARGEST_FRAME_BYTES,
        ready_callable=allow_time_to_close,
    )
    # By then Ctrl-C is handled and connections are accepted.
    reactor.callLater(0, lambda: ready(server.listening_addresses[0][1]))
    collect_only_on_growth()
    # The loop gives up the GIL at each read and write, and must not wait long to have it back.
    sys.setswitchinterval(0.001)
    server.run()
    return bool(server.listening_addresses)
