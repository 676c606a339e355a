"""A bot that joins a running server as any client would. Start from this to write your own.

It uses only the HTTP API and the game socket of docs/protocol.md. To try another strategy, give
``Client.play`` any object with a ``plan`` method.
"""

import json
import os
import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any, Protocol
from urllib.parse import urlsplit

import httpx
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from game.bot._fair import View
from game.engine import ALL_CARDS, RULE_SETS, Action, Card, parse_card

__all__ = ["QUICKEST_PACE", "Client", "Planner", "ServerError"]

#: The server takes 30 messages a second.
QUICKEST_PACE = 0.04
_PATIENCE_SECONDS = 30
_RECONNECTIONS = 6
_POLL_SECONDS = 1
#: More than the longest round of a showdown.
_ROUND_SECONDS = 150
_OVERTAKEN = {"stale", "closed", "round_closed", "unavailable"}
_FINAL_CLOSES = {4404, 4409, 4422}

Message = dict[str, Any]


class Planner(Protocol):
    def plan(self, view: View) -> Sequence[Action]:
        """One or more actions to play from ``view``. Only the last may be a deal."""


class ServerError(Exception):
    """The server can't be reached, or refused. The message says why."""

    #: The HTTP status, if the server refused with one.
    status: int | None = None


class Client:
    """The named bot or the account that ``token`` stands for, or else a new guest, marked as a bot.

    ``token`` defaults to the variable ACESUP_TOKEN. Give "" to be a guest even if that is set.
    """

    def __init__(self, url: str, token: str | None = None) -> None:
        try:
            parts = urlsplit(url if "//" in url else f"http://{url}")
            if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
                raise ValueError
        except ValueError:
            raise ServerError(f"{url!r} is not a URL like http://127.0.0.1:8000/.") from None
        default_port = {"http": ":80", "https": ":443"}[parts.scheme]
        host = parts.netloc.rpartition("@")[2].lower().removesuffix(default_port)
        self.origin = f"{parts.scheme}://{host}"
        # A proxy named in the environment can't reach this machine's own server.
        self._direct = parts.hostname in ("localhost", "127.0.0.1", "::1")
        self._path = parts.path.partition("/api/v1")[0].rstrip("/")
        token = (os.environ.get("ACESUP_TOKEN", "") if token is None else token).strip()
        if not re.fullmatch("[!-~]*", token):
            raise ServerError("That is not a token: it has spaces or unusual characters in it.")
        self._bearer = {"Authorization": f"Bearer {token}"} if token else {}
        self._http = httpx.Client(
            headers={"Origin": self.origin}, timeout=_PATIENCE_SECONDS, trust_env=not self._direct
        )

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    @property
    def has_token(self) -> bool:
        return bool(self._bearer)

    def start(self, mode: str = "daily", **options: str) -> Message:
        """Start a game, or find today's. Without a token, the first game also creates a guest."""
        return self._post("games", {"mode": mode, "bot": True, **options})

    def state(self, game: Message) -> Message:
        """The game as it stands. An earlier run with the same token may have begun or ended it."""
        return self._on_socket(game, lambda socket, _: _next_state(socket))

    def event_games(self, event_id: str) -> Iterator[Message]:
        """Join an event, and yield each of the client's games in it as it is dealt."""
        event, last = self._post(f"events/{event_id}/join", {"bot": True}), None
        while event["phase"] in ("upcoming", "playing", "break"):
            if event["game"] not in (None, last):
                yield (last := event["game"])
            time.sleep(_POLL_SECONDS)
            event = self._get_through_outage(f"events/{event_id}")

    def play(self, game: Message, planner: Planner, pace: float = QUICKEST_PACE) -> Message:
        """Play a game from where it stands to its end, and finish it. Returns the last state."""
        pace = max(pace, QUICKEST_PACE)
        return self._on_socket(
            game, lambda socket, seen: _play_on(socket, game, planner, seen, pace)
        )

    def result(self, game: Message) -> Message:
        """The game's result, after waiting a while for the server to verify it."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while True:
            result = self.get(f"games/{game['id']}/result")
            if result["status"] != "verifying" or time.monotonic() > deadline:
                return result
            time.sleep(0.1)

    def get(self, route: str) -> Message:
        """Any route under /api/v1/ that only reads."""
        return self._api("GET", route)

    def _get_through_outage(self, route: str) -> Message:
        for failures in range(_RECONNECTIONS):
            try:
                return self.get(route)
            except ServerError as error:
                if error.status in (401, 403):
                    raise
            time.sleep(2**failures / 2)
        return self.get(route)

    def _post(self, route: str, body: Message) -> Message:
        if self.has_token:
            return self._api("POST", route, json=body)
        if "csrftoken" not in self._http.cookies:
            self._visit_home()
        token = self._http.cookies.get("csrftoken")
        if token is None:
            raise ServerError(f"{self.origin} is not an Aces Up server: it set no CSRF cookie.")
        return self._api("POST", route, json=body, headers={"X-CSRFToken": token})

    def _visit_home(self) -> None:
        try:
            self._request("GET", "/")
        except ServerError as at_home:
            try:  # a members-only site sends a page to its sign-in, but its API says why
                self.get("players/me")
            except ServerError as in_api:
                if in_api.status == 401:
                    raise in_api from None
            raise at_home from None

    @cached_property
    def _prefix(self) -> str:
        """The path that the site is under. The URL may have been that of any of its pages."""
        if not (path := self._path):
            return ""
        while True:
            # Without the token, since a shorter path may be another program's.
            reply = self._send("GET", f"{path}/api/v1/")
            if reply.is_server_error or _detail_of(reply):
                return path
            if not path:
                return self._path
            path = path.rpartition("/")[0]

    def _on_socket(
        self, game: Message, use: Callable[[ClientConnection, set[Card]], Message]
    ) -> Message:
        """Reconnects after a break. ``use`` notes the cards that it sees, which shows progress."""
        seen: set[Card] = set()
        failures = 0
        while True:
            known = len(seen)
            try:
                with self._socket(game) as socket:
                    return use(socket, seen)
            except (OSError, WebSocketException) as error:
                # Every action that was answered is stored, so a new socket simply carries on.
                failures = 1 if len(seen) > known else failures + 1
                if failures > _RECONNECTIONS or _is_final(error):
                    raise ServerError(f"Lost the game's socket: {error}") from None
                time.sleep(2**failures / 4)

    @contextmanager
    def _socket(self, game: Message) -> Iterator[ClientConnection]:
        cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in self._http.cookies.jar)
        with connect(
            self.origin.replace("http", "ws", 1) + game["socket"],
            additional_headers=self._bearer or {"Origin": self.origin, "Cookie": cookies},
            proxy=None if self._direct else True,
        ) as socket:
            yield socket

    def _api(self, method: str, route: str, **options: Any) -> Message:
        try:
            return dict(self._request(method, f"/api/v1/{route}", **options).json())
        except (TypeError, ValueError):
            raise ServerError(f"{self.origin} is not an Aces Up server: it sent no JSON.") from None

    def _request(self, method: str, path: str, **options: Any) -> httpx.Response:
        path = self._prefix + path
        reply = self._send(method, path, **({"headers": self._bearer} | options))
        if reply.is_success:
            return reply
        if not (detail := _detail_of(reply)):
            detail = f"Try {reply.next_request.url}" if reply.next_request else reply.reason_phrase
        elif reply.status_code == 401 and not self.has_token:
            detail += " Use --token, or the variable ACESUP_TOKEN."
        error = ServerError(f"{self.origin}{path} answered {reply.status_code}: {detail}")
        error.status = reply.status_code
        raise error

    def _send(self, method: str, path: str, **options: Any) -> httpx.Response:
        try:
            return self._http.request(method, self.origin + path, **options)
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            raise ServerError(f"Can't reach {self.origin}: {error}") from None


def _detail_of(reply: httpx.Response) -> str:
    with suppress(KeyError, TypeError, ValueError):
        return str(reply.json()["detail"])
    return ""


def _play_on(
    socket: ClientConnection, game: Message, planner: Planner, seen: set[Card], pace: float
) -> Message:
    state = _await_turn(socket, _next_state(socket))
    while state["status"] == "playing":
        columns = tuple(tuple(map(parse_card, column)) for column in state["columns"])
        dealt = set(map(parse_card, state["gone"])).union(*columns)
        seen.update(dealt)
        view = View(columns, frozenset(ALL_CARDS) - dealt, RULE_SETS[game["rules"]])
        if not (plan := planner.plan(view)):
            raise ValueError("The plan is empty, but the game isn't over.")
        for action in plan:
            time.sleep(pace)
            version = state["version"]
            socket.send(json.dumps({"type": "move", "move": str(action), "version": version}))
            state = _next_state(socket)
            # Auto-finish may have played the rest, or a showdown's round may have closed.
            if state["status"] != "playing" or _must_wait(state):
                break
        state = _await_turn(socket, state)
    if state["status"] != "closed":
        socket.send(json.dumps({"type": "finish", "version": state["version"]}))
        state = _next_state(socket)
    return state


def _must_wait(state: Message) -> bool:
    """Before a race's start, and in a showdown from being ready until the next round opens."""
    if state["status"] == "playing" and "round" in state:
        return bool(state["round"]["ready"] or not state["round"]["open"])
    return bool(state["status"] == "waiting")


def _await_turn(socket: ClientConnection, state: Message) -> Message:
    while _must_wait(state):
        state = _next_state(socket, _ROUND_SECONDS)
    return state


def _next_state(socket: ClientConnection, seconds: float = _PATIENCE_SECONDS) -> Message:
    while True:
        message: Message = json.loads(socket.recv(seconds))
        if message["type"] == "state":
            return message
        if message["type"] == "error" and message["code"] in _OVERTAKEN:
            raise ConnectionError(message["message"])  # connect again, to see how things stand
        if message["type"] == "error" and message["code"] == "unauthorized":
            raise ServerError(f"The server refused the socket: {message['message']}")
        if message["type"] == "error":
            raise ServerError(f"The server refused an action: {message['message']}")


def _is_final(error: Exception) -> bool:
    if isinstance(error, ConnectionClosed):
        return error.rcvd is not None and error.rcvd.code in _FINAL_CLOSES
    return isinstance(error, InvalidStatus) and error.response.status_code < 500
