"""Keeping Python's collector out of the way. A full collection stops every game while it lasts."""

import gc
import sys
from typing import Any

from daphne.server import reactor
from daphne.ws_protocol import WebSocketProtocol

_LOOK_SECONDS = 5
_GROWTH = 1.5
# Longer than Daphne lets an application outlast its connection.
_RELEASE_SECONDS = 15


def collect_only_on_growth() -> None:
    """Left to itself, Python would collect whenever enough had been made, even if all was freed."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(500, 0, 2**30)

    def look(kept: int) -> None:
        if sys.getallocatedblocks() > _GROWTH * kept:
            gc.collect()
            kept = sys.getallocatedblocks()
        reactor.callLater(_LOOK_SECONDS, look, kept)

    look(sys.getallocatedblocks())


class TidyProtocol(WebSocketProtocol):
    """Breaks the reference cycles that a closed socket leaves, so that they need no collection."""

    def makeConnection(self, transport: Any) -> None:  # noqa: N802
        self._upgraded_from = transport.producer
        super().makeConnection(transport)

    def connectionLost(self, reason: Any) -> None:  # noqa: N802
        super().connectionLost(reason)
        reactor.callLater(_RELEASE_SECONDS, self._release)

    def _release(self: Any) -> None:
        if self not in self.factory.server_class.connections:
            channel = self._upgraded_from
            for each in [*getattr(channel, "requests", ()), channel, self.transport, self]:
                getattr(each, "__dict__", {}).clear()
