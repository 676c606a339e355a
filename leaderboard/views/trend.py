"""A player's recent accuracy, as the points of a small chart."""

from collections.abc import Sequence
from datetime import date
from statistics import fmean
from typing import Any

_GAMES = 30
#: The line is the mean of up to this many games, since one game's accuracy swings widely.
_SMOOTHING = 5
#: The plot's edges, within the SVG of templates/leaderboard/trend.html.
_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 310, 10, 110


def trend_of(days: Sequence[tuple[date, int | None]]) -> dict[str, Any] | None:
    rated = [(when, accuracy) for when, accuracy in days if accuracy is not None]
    if not rated:
        return None
    values = [accuracy for _, accuracy in rated]
    shown = range(max(0, len(rated) - _GAMES), len(rated))
    means = {at: fmean(values[max(0, at + 1 - _SMOOTHING) : at + 1]) for at in shown}

    def x(at: int) -> int:
        return round(_RIGHT - (_RIGHT - _LEFT) * (shown[-1] - at) / max(len(shown) - 1, 1))

    def y(accuracy: float) -> int:
        return round(_BOTTOM - (_BOTTOM - _TOP) * accuracy / 100)

    return {
        "dots": [
            {"x": x(at), "y": y(values[at]), "date": rated[at][0], "accuracy": values[at]}
            for at in shown
        ],
        "line": " ".join(f"{x(at)},{y(means[at])}" for at in shown),
        "recent": round(means[shown[-1]]),
        "recent_games": min(len(rated), _SMOOTHING),
    }
