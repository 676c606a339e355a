"""A player's recent ratings, as the points of a small chart."""

import math
from typing import Any

from leaderboard.ratings.models import Rating

_DEALS = 60
_STEP = 50
#: The plot's edges, within the SVG of templates/leaderboard/rating.html.
_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 310, 10, 110


def graph_of(player: int) -> dict[str, Any] | None:
    latest = Rating.objects.filter(player=player).select_related("race").order_by("-race_id")
    if not (ratings := list(latest[:_DEALS])[::-1]):
        return None
    values = [each.value for each in ratings]
    low = (math.ceil(min(values) / _STEP) - 1) * _STEP
    high = (max(values) // _STEP + 1) * _STEP
    dots = [
        {
            "x": round(
                _RIGHT - (_RIGHT - _LEFT) * (len(values) - 1 - at) / max(len(values) - 1, 1)
            ),
            "y": round(_BOTTOM - (_BOTTOM - _TOP) * (each.value - low) / (high - low)),
            "value": each.value,
            "at": each.race.starts_at,
        }
        for at, each in enumerate(ratings)
    ]
    return {"dots": dots, "low": low, "middle": (low + high) // 2, "high": high}
