"""The puzzles' part of the data download."""

from collections import defaultdict
from typing import Any

from game.play.models import LogEntry
from game.players.models import Player
from game.puzzles.lessons import LESSONS
from game.puzzles.mistakes import mistakes_of
from game.puzzles.models import Attempt

_ATTEMPT = ["started_at", "decided_at", "is_first", "saw_solution", "finished"]
_RATING = ["rating", "deviation", "change"]


def puzzle_record(player: Player) -> dict[str, Any]:
    logs = defaultdict(list)
    entries = LogEntry.objects.filter(game__attempt__player=player).order_by("game_id", "number")
    for entry in entries.values("game_id", "number", "action", "at_ms"):
        logs[entry["game_id"]].append({k: v for k, v in entry.items() if k != "game_id"})
    attempts = player.attempts.select_related("puzzle").order_by("pk")
    # A mistake's position is left out: it holds the next four cards, which its table hides.
    mistakes = mistakes_of(player.pk).select_related("game").order_by("pk")
    return {
        "puzzle_attempts": [
            {**_describe(each), "log": logs[each.game_id] if each.game_id else None}
            for each in attempts
        ],
        "puzzle_runs": list(
            player.puzzle_runs.order_by("pk").values("id", "started_at", "solved", "ended")
        ),
        "mistakes": [
            {
                "id": each.pk,
                "game": each.game.public_id,
                **{name: getattr(each, name) for name in ("round", "cost", "tried_at", "mended")},
            }
            for each in mistakes
        ],
    }


def _describe(attempt: Attempt) -> dict[str, Any]:
    puzzle, lesson = attempt.puzzle, LESSONS.get(attempt.lesson)
    # A puzzle's themes and rating hint at its answer.
    told = puzzle if attempt.outcome else None
    return {
        "puzzle": puzzle and puzzle.code,
        "lesson": attempt.lesson or None,
        "mistake": attempt.mistake_id,
        "run": attempt.run_id,
        "position": puzzle.position if puzzle else lesson and lesson.example,
        "rules": puzzle and puzzle.rules,
        "outcome": attempt.outcome or None,
        **{name: getattr(attempt, name) for name in _ATTEMPT + _RATING},
        "themes": told and told.themes.split(),
        "puzzle_rating": told and attempt.puzzle_rating,
    }
