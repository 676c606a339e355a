"""A race's results, for its page. A showdown in an event may have a thousand."""

import math
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest

from game.coach.assessments import accuracies
from game.play.models import Game
from game.races.bot_names import name_shown
from game.races.models import Race, Racer
from game.races.reasons import REASONS
from game.races.snapshots import RacerRow, describe

_ROWS_A_PAGE = 50
#: The chart has a line for so many of a page's rows.
_COLOURS = 8


def results_context(request: HttpRequest, race: Race) -> dict[str, Any]:
    fields = [*RacerRow._fields, "reason", "reason_code", "game__public_id", "game__player_id"]
    rows: list[Any] = list(race.racers.order_by("id").values_list(*fields, named=True))
    results = describe(rows)
    for row, each in zip(rows, results, strict=True):
        each |= {"key": row.game_id, "game": row.game__public_id}
        each["name"] = name_shown(each["name"], each["bot_kind"], each["bot_number"])
        each["reason"] = row.reason and REASONS.word(row.reason_code, row.reason)
        each |= {"mine": row.game__player_id == request.user.pk, "is_servers": bool(row.bot)}
    results.sort(key=lambda r: (r["rank"] or math.inf, r["cards_left"], r["time_ms"] or 0))
    page = Paginator(results, _ROWS_A_PAGE).get_page(request.GET.get("page"))
    own = next((each for each in results if each["mine"]), None)
    shown = [*page, *([own] if own and own not in page else [])]

    games = Game.objects.filter(pk__in=[each["key"] for each in shown])
    accuracy = accuracies(list(games)) if race.settled else {}
    for each in shown:
        each["accuracy"] = accuracy.get(each["key"])
    own_first = sorted(shown, key=lambda each: not each["mine"])[:_COLOURS]
    charted = {each["key"]: each for each in own_first}
    tracks = (
        Racer.objects.filter(game__in=list(charted)).order_by("id").values_list("game", "track")
    )
    for colour, (key, track) in enumerate(tracks):
        charted[key] |= {"track": track, "colour": colour}
    return {
        "race": race,
        "results": shown,
        "result_page": page,
        "tracks": [each for each in shown if "track" in each],
        "winners": [each["name"] for each in results if each["rank"] == 1],
        "podium": [each for each in results[:3] if each["rank"]],
        "own_game": own and own["game"],
    }
