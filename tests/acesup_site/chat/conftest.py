import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from acesup_site.chat import feeds
from acesup_site.chat.models import Address


class Webhook(ThreadingHTTPServer):
    """A real one, on loopback. The first part of a path says how it behaves."""

    SECRET = "s3cretTOKEN"

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.received, self.status, self.released = [], 500, threading.Event()

    def url(self, behaviour="good", scheme="json"):
        return f"{scheme}://127.0.0.1:{self.server_port}/{behaviour}/{self.SECRET}"

    def posts(self, behaviour="good"):
        """Each as its lines, title first."""
        return [
            [body["title"], *body["message"].split("\n")]
            for kind, body in self.received
            if kind == behaviour
        ]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        behaviour = self.path.split("/")[1]
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.received.append((behaviour, body))
        if behaviour == "hanging":
            self.server.released.wait(60)
        if behaviour in ("hanging", "dropping"):
            return
        self.send_response(self.server.status if behaviour == "failing" else 200)
        self.send_header("Location", "/good/")
        self.end_headers()
        self.wfile.write(f"No hook at {self.path}".encode())

    def log_message(self, *_):
        """Keep the tests' output quiet."""


@pytest.fixture
def webhook():
    with Webhook() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.released.set()
        server.shutdown()


@pytest.fixture
def new_address(webhook):
    def create(behaviour="good", **fields):
        defaults = {"name": behaviour, "url": webhook.url(behaviour), "origin": "http://aces.test"}
        return Address.objects.create(**defaults | fields)

    return create


@pytest.fixture(autouse=True)
def fresh_feed():
    feeds.recent_items.cache_clear()
