"""Starting Daphne. Import this before anything else imports Daphne, since it chooses the loop."""

import gc
import sys
from collections.abc import Callable
from typing import Any

from twisted.internet import asyncioreactor

if sys.platform != "win32":
    import uvloop

    # Daphne keeps an asyncio reactor that is already installed.
    asyncioreactor.install(uvloop.new_event_loop())  # type: ignore[no-untyped-call]

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, reactor

from acesup_site.server.connections import LimitedFactory, WatchedSocket, raise_file_limit
from game.play.protocol import LARGEST_FRAME_BYTES, LARGEST_SENT_BYTES

# How long a client has to answer a close, before its connection is reset and the code may be lost.
# Autobahn rounds the deadline down to a whole second, so its default of 1 can leave no time at all.
_CLOSING_SECONDS = 10
_GROWTH, _LOOK_SECONDS = 1.5, 5


class _LimitedServer(Server):
    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        port.factory = LimitedFactory(self, most_connections=raise_file_limit())
        self.ws_factory.protocol = WatchedSocket
        # Daphne turns on ``allowNullOrigin``, and a call that left it out would turn it off.
        self.ws_factory.setProtocolOptions(
            closeHandshakeTimeout=_CLOSING_SECONDS, allowNullOrigin=True
        )


def run(application: Any, address: str, port: int, ready: Callable[[int], None]) -> bool:
    """Serve until told to stop. ``ready`` gets the port. Says False if it couldn't listen."""
    server = _LimitedServer(
        application,
        endpoints=[
            f"{endpoint}:backlog=4096"
            for endpoint in build_endpoint_description_strings(host=address, port=port)
        ],
        websocket_handshake_timeout=15,  # longer than a wait for the database
        websocket_max_message_size=LARGEST_SENT_BYTES,
        websocket_max_frame_size=LARGEST_FRAME_BYTES,
    )
    # By then Ctrl-C is handled and connections are accepted.
    reactor.callLater(0, lambda: ready(server.listening_addresses[0][1]))
    gc.collect()
    gc.freeze()
    gc.set_threshold(500, 2**30)  # only the youngest objects are collected as they come
    _collect_on_growth(sys.getallocatedblocks())
    # The loop gives up the GIL at each read and write, and must not wait long to have it back.
    sys.setswitchinterval(0.001)
    server.run()
    return bool(server.listening_addresses)


def _collect_on_growth(kept: int) -> None:
    """A full collection stops every game while it lasts, so it waits until it is worth that."""
    if sys.getallocatedblocks() > _GROWTH * kept:
        gc.collect()
        kept = sys.getallocatedblocks()
    reactor.callLater(_LOOK_SECONDS, _collect_on_growth, kept)
