"""A program that plays on a running server, through nothing but its public interface."""

import json
import ssl
import time
from contextlib import contextmanager

import httpx
from websockets.sync.client import connect

# Never used, but without one each client would load every root certificate.
_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class Visitor:
    def __init__(self, url):
        self.url = url
        # No kept connections, so that a visitor outlives a restart of the server.
        self.http = httpx.Client(
            base_url=url, trust_env=False, timeout=60, verify=_TLS, headers={"Connection": "close"}
        )
        self.http.event_hooks["request"] = [self._act_as_behind_a_proxy]
        self.http.get("/").raise_for_status()
        self.http.headers["X-CSRFToken"] = self.http.cookies["csrftoken"]

    @property
    def cookie(self):
        latest = {cookie.name: cookie.value for cookie in self.http.cookies.jar}
        return "; ".join(f"{name}={value}" for name, value in latest.items())

    def _act_as_behind_a_proxy(self, request):
        """So that a test can go straight to either of a stack's servers."""
        request.headers.update({"Cookie": self.cookie, "X-Forwarded-For": "127.0.0.1"})

    def start(self, mode="daily", **options):
        reply = self.http.post("/api/v1/games", json={"mode": mode, **options})
        return reply.raise_for_status().json()

    def get(self, route):
        return self.http.get(f"/api/v1/{route}").raise_for_status().json()

    def post(self, route, **body):
        return self.http.post(f"/api/v1/{route}", json=body).raise_for_status().json()

    def people(self):
        """Today's board, without the bots."""
        return [row for row in self.get("days/today/leaderboard")["entries"] if not row["bot"]]

    def socket(self, game_or_room, url=None):
        url = url or self.url
        address = url.replace("http", "ws", 1) + game_or_room["socket"]
        return connect(
            address,
            origin=url,
            additional_headers={"Cookie": self.cookie},
            proxy=None,
            max_queue=None,
        )

    @contextmanager
    def table(self, game, url=None):
        with self.socket(game, url) as socket:
            yield Table(socket)


class Table:
    def __init__(self, socket):
        self.socket = socket
        self._unread = []
        self.state = self.receive("state")

    def receive(self, *types):
        """The next message of one of these types."""
        while not (wanted := [each for each in self._unread if each["type"] in types]):
            self._unread.append(json.loads(self.socket.recv(60)))
        self._unread.remove(wanted[0])
        if wanted[0]["type"] == "state":
            self.state = wanted[0]
        return wanted[0]

    def send(self, action):
        message = {"type": "finish"} if action == "finish" else {"type": "move", "move": action}
        self.socket.send(json.dumps({**message, "version": self.state["version"]}))
        return self.receive("state", "error")

    def play(self, actions):
        for action in actions:
            time.sleep(1 / 30)  # the most that the server allows
            assert (reply := self.send(action))["type"] == "state", reply
        return self.state
