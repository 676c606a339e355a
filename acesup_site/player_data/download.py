"""Everything that the site holds about a player, as one file for them."""

from collections import defaultdict
from typing import Any

from allauth.socialaccount.models import SocialAccount
from django.contrib.auth.decorators import login_required
from django.db.models import Model
from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _

from acesup_site.player_data.puzzles import puzzle_record
from game.coach.models import Advice, Assessment
from game.common import rate_limits
from game.common.views import read_only_page
from game.events.models import Entrant
from game.play.models import Ending, LogEntry
from game.play.secrecy import holding_secrets
from game.players.guests import ensure_player
from game.players.models import Player
from game.races.models import Racer
from leaderboard.leagues.membership import leagues_of
from leaderboard.models import Result
from leaderboard.reports.models import Report

_PLAYER = ["name", "username", "email", "is_guest", "is_bot", "date_joined", "last_login"]
_GAME = ["mode", "started_at", "rules", "level", "set_aside", "cards_to_beat", "ms_to_beat"]
_REPORT = ["made_at", "name", "reason", "note"]
_TOKEN = ["label", "made_at", "last_used"]
_PROVIDER = ["provider", "uid", "date_joined", "last_login", "extra_data"]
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
        "10/hour", "downloads", player.pk, _("You may download your data ten times an hour.")
    )
    data = {
        "format": 1,
        **_record_of(player),
        **puzzle_record(player),
        "leagues": [league.name for league in leagues_of(request)],
        "reports": list(Report.objects.filter(reporter=player).values(*_REPORT)),
        "providers": list(SocialAccount.objects.filter(user=player).values(*_PROVIDER)),
        "bots": [_record_of(bot) for bot in player.bots.order_by("pk")],
    }
    headers = {"Content-Disposition": 'attachment; filename="aces-up.json"'}
    return JsonResponse(data, headers=headers, json_dumps_params={"ensure_ascii": False})


def _record_of(player: Player) -> dict[str, Any]:
    """What a person and a named bot both have."""
    entered = Entrant.objects.filter(player=player).order_by("pk")
    return {
        "player": {name: getattr(player, name) for name in _PLAYER},
        "barred_names": player.barred_names.splitlines(),
        "tokens": list(player.tokens.order_by("pk").values(*_TOKEN)),
        "events": [each.event.title for each in entered.select_related("event")],
        "games": _games_of(player),
        "ratings": [
            {"at": each.race.starts_at, "rating": each.value, "mu": each.mu, "sigma": each.sigma}
            for each in player.ratings.select_related("race").order_by("race_id")
        ],
    }


def _games_of(player: Player) -> list[dict[str, Any]]:
    games = player.games.whole_deals()
    parts: defaultdict[tuple[int, str], list[dict[str, Any]]] = defaultdict(list)
    for name, (model, fields) in _PARTS.items():
        rows = model._default_manager.filter(game__in=games).order_by("game_id", fields[0])
        for row in rows.values("game_id", *fields):
            parts[row.pop("game_id"), name].append(row)

    assessed = Assessment.objects.filter(game__player=player)
    accuracies = dict(assessed.values_list("game_id", "accuracy"))
    played = list(games.select_related("day", "past_day").order_by("started_at"))
    secret = holding_secrets(played)
    # The server deals a moment before a round opens, and the deal may have ended the game.
    live = {game for game in secret if game.policy.lockstep}
    return [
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
