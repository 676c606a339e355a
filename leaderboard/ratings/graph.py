"""A player's recent ratings, as the points of a small chart."""

import math
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from leaderboard.ratings.models import Rating

_DOTS = 60
_STEP = 50
#: The plot's edges, within the SVG of templates/leaderboard/graph.html.
_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 310, 10, 110


def showdown_graph(player: int) -> dict[str, Any] | None:
    latest = Rating.objects.filter(player=player).select_related("race").order_by("-race_id")
    return graph_of([(each.race.starts_at, each.value) for each in latest[:_DOTS]][::-1])


def graph_of(ratings: Sequence[tuple[datetime, int]]) -> dict[str, Any] | None:
    """``ratings`` has the oldest first. Only the latest are drawn."""
    if not (ratings := ratings[-_DOTS:]):
        return None
    values = [value for _, value in ratings]
    low = (math.ceil(min(values) / _STEP) - 1) * _STEP
    high = (max(values) // _STEP + 1) * _STEP
    dots = [
        {
            "x": round(
                _RIGHT - (_RIGHT - _LEFT) * (len(values) - 1 - at) / max(len(values) - 1, 1)
            ),
            "y": round(_BOTTOM - (_BOTTOM - _TOP) * (value - low) / (high - low)),
            "value": value,
            "at": when,
        }
        for at, (when, value) in enumerate(ratings)
    ]
    return {"dots": dots, "low": low, "middle": (low + high) // 2, "high": high}
