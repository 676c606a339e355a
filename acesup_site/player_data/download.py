"""Everything that the site holds about a player, as one file for them."""

from collections import defaultdict
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import Model
from django.http import HttpRequest, JsonResponse

from game.coach.models import Advice, Assessment
from game.common import rate_limits
from game.common.views import read_only_page
from game.events.models import Entrant
from game.play.models import Ending, LogEntry
from game.play.secrecy import holding_secrets
from game.players.guests import ensure_player
from game.races.models import Racer
from leaderboard.leagues.membership import leagues_of
from leaderboard.models import Result
from leaderboard.reports.models import Report

_PLAYER = ["name", "username", "email", "is_guest", "is_bot", "date_joined", "last_login"]
_GAME = ["mode", "started_at", "rules", "level", "set_aside", "cards_to_beat", "ms_to_beat"]
_REPORT = ["made_at", "name", "reason", "note"]
_PARTS: dict[str, tuple[type[Model], list[str]]] = {
    "log": (LogEntry, ["number", "action", "at_ms"]),
    "endings": (Ending, ["version", "kind", "cards_left", "at_ms"]),
    "results": (Result, ["id", "status", "reason", "cards_left", "time_ms", "peeked", "points"]),
    "race": (Racer, ["rank", "verdict", "cards_left", "time_ms"]),
    "advice": (Advice, ["asked_at", "kind", "bot", "version"]),
}


@read_only_page
@login_required
def download(request: HttpRequest) -> JsonResponse:
    player = ensure_player(request)
    rate_limits.count(
        "10/hour", "downloads", player.pk, "You may download your data ten times an hour."
    )
    parts: defaultdict[tuple[int, str], list[dict[str, Any]]] = defaultdict(list)
    for name, (model, fields) in _PARTS.items():
        rows = model._default_manager.filter(game__player=player).order_by("game_id", fields[0])
        for row in rows.values("game_id", *fields):
            parts[row.pop("game_id"), name].append(row)

    assessed = Assessment.objects.filter(game__player=player)
    accuracies = dict(assessed.values_list("game_id", "accuracy"))
    played = list(player.games.select_related("day", "past_day").order_by("started_at"))
    secret = holding_secrets(played)
    # The server deals a moment before a round opens, and the deal may have ended the game.
    live = {game for game in secret if game.policy.lockstep}
    games = [
        {
            "id": game.public_id,
            "day": game.day and game.day.date,
            "past_day": game.past_day and game.past_day.date,
            **{name: getattr(game, name) for name in _GAME},
            "in_race": game.is_in_room,
            "deck": None if game in secret else game.deck,
            "accuracy": None if game in live else accuracies.get(game.pk),
            **{name: [] if game in live else parts[game.pk, name] for name in _PARTS},
        }
        for game in played
    ]
    entered = Entrant.objects.filter(player=player).order_by("pk")
    data = {
        "format": 1,
        "player": {name: getattr(player, name) for name in _PLAYER},
        "barred_names": player.barred_names.splitlines(),
        "leagues": [league.name for league in leagues_of(request)],
        "events": [each.event.title for each in entered.select_related("event")],
        "games": games,
        "ratings": [
            {"at": each.race.starts_at, "rating": each.value, "mu": each.mu, "sigma": each.sigma}
            for each in player.ratings.select_related("race").order_by("race_id")
        ],
        "reports": list(Report.objects.filter(reporter=player).values(*_REPORT)),
    }
    headers = {"Content-Disposition": 'attachment; filename="aces-up.json"'}
    return JsonResponse(data, headers=headers, json_dumps_params={"ensure_ascii": False})
