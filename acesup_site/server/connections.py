"""Limits on connections: how many, how large a body, and how long a client may stop reading.

They can't be in the application, because Daphne calls that only once it has a whole body, and
never tells it that a client is slow.
"""

import json
import sys
from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.server import reactor
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet.protocol import connectionDone
from twisted.web.http_headers import Headers

from game.common.links import site_path

_MOST_CONNECTIONS = 10_000
#: Kept for the database, Redis, templates and static files.
_SPARE_FILES = 200
# The proxies' files in deploy/ have the same sizes.
_LARGEST_BODY_BYTES, _LARGEST_UPLOAD_BYTES = 100_000, 6_000_000
_UPLOAD_PATHS = tuple(
    site_path(path).encode() for path in ("/admin/deals/day/import/", "/admin/community/site/")
)
_TOO_LARGE = (
    "That request is too large. A file to import may be up to 5 MB, a logo 1 MB, "
    "and anything else 64 KB."
)
#: Most clients read no answer until they have sent everything, so the rest is read and discarded.
_DISCARD_SECONDS = 5
_UNREAD_SECONDS = 10


def raise_file_limit() -> int:
    """Let the process open enough files, as far as it may. Returns how many connections fit."""
    if sys.platform == "win32":
        return _MOST_CONNECTIONS
    import resource

    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _MOST_CONNECTIONS + _SPARE_FILES
    if ceiling != resource.RLIM_INFINITY:
        wanted = min(wanted, ceiling)
    if allowed < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))
    return max(wanted - _SPARE_FILES, wanted // 2)


class LimitedFactory(HTTPFactory):
    def __init__(self, server: Any, most_connections: int) -> None:
        super().__init__(server)
        self._most_connections = most_connections

    def buildProtocol(self, address: Any) -> Any:
        if len(reactor.getReaders()) > self._most_connections:
            return None  # Twisted closes the connection
        protocol = super().buildProtocol(address)
        protocol.requestFactory = _LimitedRequest
        return protocol

    def log(self, request: Any) -> None:
        """The site has its own log of requests."""


class _LimitedRequest(WebRequest):
    """Answers 413 as soon as the body is known to be too large."""

    _is_refused = False
    _received = 0

    def __init__(self, *args: Any) -> None:
        super().__init__(*args, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        # The path isn't known yet. Twisted keeps a large body in a temporary file.
        is_upload = (self.getHeader("content-type") or "").startswith("multipart/")
        self._largest = _LARGEST_UPLOAD_BYTES if is_upload else _LARGEST_BODY_BYTES
        if length is not None and length > self._largest:
            self._refuse()
        else:
            super().gotLength(length)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._received > self._largest:
            self._refuse()
        elif not self._is_refused:
            super().handleContentChunk(data)

    def requestReceived(self, method: bytes, path: bytes, version: bytes) -> None:
        if self._received > _LARGEST_BODY_BYTES and not path.startswith(_UPLOAD_PATHS):
            self._refuse()
        if self._is_refused:
            self.loseConnection()
            return
        super().requestReceived(method, path, version)
        if self.transport is None:
            # Daphne gave it to a websocket. Untold, the channel and this would be a cycle.
            self.channel.connectionLost(connectionDone)

    def _refuse(self) -> None:
        if self._is_refused:
            return
        self._is_refused = True
        self.requestHeaders.removeHeader("expect")  # or Twisted would invite the body
        if "text/html" in (self.getHeader("accept") or ""):
            kind, body = "text/plain", _TOO_LARGE
        else:
            kind, body = "application/json", json.dumps({"detail": _TOO_LARGE})
        headers = {"Content-Type": kind, "Content-Length": str(len(body)), "Connection": "close"}
        listed = Headers({name: [value] for name, value in headers.items()})
        self.channel.writeHeaders(b"HTTP/1.1", b"413", b"Content Too Large", listed)
        self.channel.write(body.encode())
        reactor.callLater(_DISCARD_SECONDS, self.transport.abortConnection)


class WatchedSocket(WebSocketProtocol):
    """Drops a client that has stopped reading. Twisted would keep all that is sent to it.

    It is its transport's push producer, which Twisted pauses while the send buffer is full.
    """

    _dropping: Any = None

    def connectionMade(self) -> None:
        super().connectionMade()
        self.transport.unregisterProducer()  # the HTTP channel that it was upgraded from
        self.transport.registerProducer(self, streaming=True)
        # Autobahn fires these with the socket itself. Left unused, that result would be a cycle.
        for event in (self.is_open, self.is_closed):
            event.addCallback(lambda _: None)

    def pauseProducing(self) -> None:
        if self._dropping is None:
            self.transport.pauseProducing()  # each message that is read could earn a reply
            self._dropping = reactor.callLater(_UNREAD_SECONDS, self.transport.abortConnection)

    def resumeProducing(self) -> None:
        self.stopProducing()
        if self.transport.disconnecting:
            self.transport.unregisterProducer()  # Twisted holds the close back for its producer
        else:
            self.transport.resumeProducing()

    def stopProducing(self) -> None:
        if self._dropping is not None and self._dropping.active():
            self._dropping.cancel()
        self._dropping = None
