"""What a read-only token may fetch. A new route or socket is closed to it until listed here.

Left out are rooms and live events, where asking counts as being there, and advice and reviews,
which show the cards of an open game.
"""

import re

from game.common.refusals import RefusedError

#: The API allows these two only for an event that is over, and a game that is public.
EVENT, REPLAY = "events/{event_id}", "games/{game_id}/replay"
_ROUTES = {
    "days/{date}",
    "days/{date}/leaderboard",
    "days/{date}/ghosts/{who}",
    "days/today/ghosts/{who}",
    "standings/{period}",
    "ladder",
    "players/me",
    "players/{player_id}",
    "games/{game_id}/result",
    "games/{game_id}/summary",
    "games/{game_id}/share",
    REPLAY,
    "events",
    EVENT,
    "events/{event_id}/standings",
    "events/{event_id}/deals/{number}",
}
_SOCKETS = {"boards", "leagues"}


def allows(method: str, route: str) -> bool:
    """``route`` is a pattern of Django's, or a path of openapi.json."""
    return method == "GET" and _listed_as(route) in _ROUTES


def check_route(method: str, route: str) -> str:
    """Refuse a route that isn't listed, or else return it as it is listed."""
    if method != "GET":
        raise RefusedError("This token is read-only. To play, use a bot’s token.", 403)
    if not allows(method, route):
        raise RefusedError("A read-only token can’t fetch rooms, advice or reviews.", 403)
    return _listed_as(route)


def check_socket(kind: str) -> None:
    if kind not in _SOCKETS:
        raise RefusedError("A read-only token opens only a board’s or a league’s socket.", 403)


def _listed_as(route: str) -> str:
    return re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", route.rpartition("api/v1/")[2])
