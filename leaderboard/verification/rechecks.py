"""Changing a game's stored results. Its log is replayed first, so that the transaction is short."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.db.models import OuterRef, Subquery

from game.coach import assessments
from game.coach.models import Assessment
from game.play.models import Ending, Game
from game.play.verification import Verdict
from leaderboard.boards.tallies import updating_boards
from leaderboard.models import Result, Ruling, Sighting
from leaderboard.verification.verdicts import cases_of, judge

_VERDICT = ["status", "reason", "reason_code", "flag", "cards_left", "time_ms", "peeked", "undos"]


class Recheck(NamedTuple):
    """A game's endings judged afresh, and not yet stored."""

    #: What the verdicts rest on, of all that can change.
    basis: tuple[object, ...]
    results: list[Result]
    assessments: list[Assessment]


def recheck(game: Game, **ruling: object) -> Recheck:
    """Judge the endings that have results, as if the game's ruling were updated with ``ruling``."""
    basis = _basis(game, ruling)  # read first, so that any later change shows
    fresh = list(Game.objects.filter(pk=game.pk).select_related("day", "player"))
    for case in cases_of(fresh, Ending.objects.filter(result__isnull=False)):
        for name, value in ruling.items():
            setattr(case.ruling, name, value)
        results, assessment = judge(case)
        return Recheck(basis, results, [assessment])
    return Recheck(basis, [], [])


def verify_again(game: Game, ahead: Recheck | None = None, **ruling: object) -> None:
    """Update the game's ruling with ``ruling``, if given, and judge its endings afresh.

    A caller that opens a transaction makes ``ahead`` before it does.
    """
    judged = ahead or recheck(game, **ruling)
    with updating_boards(game.player_id, games=[game]):
        if judged.basis != _basis(game, ruling):
            judged = recheck(game, **ruling)
        if ruling:
            Ruling.objects.update_or_create(game=game, defaults=ruling)
        assessments.save(judged.assessments)
        _store_changes(game, judged.results)


def disqualify_results(game: Game, reason: str) -> None:
    """A disqualification overrides every other verdict, so it needs no replay."""
    with updating_boards(game.player_id, games=[game]):
        Ruling.objects.update_or_create(game=game, defaults={"disqualified_for": reason})
        game.results.update(status=Verdict.DISQUALIFIED, reason=reason, reason_code="", flag="")


def _basis(game: Game, ruling: dict[str, object]) -> tuple[object, ...]:
    """A log and its results are only added to, so the count of results stands for both."""
    seen = Sighting.objects.filter(player=OuterRef("player"), deck=OuterRef("deck"))
    stored = Game.objects.filter(pk=game.pk).values_list(
        "player_id",
        "player__is_bot",
        "player__is_demo",
        "day__best",
        "ruling__approved_to",
        "ruling__disqualified_for",
        Subquery(seen.values("at")),
    )
    return ruling, list(stored), game.results.count()


def _store_changes(game: Game, results: list[Result]) -> None:
    """A game may have thousands of results, so those that change alike share one statement."""
    stored = {row["ending_id"]: row for row in game.results.values("ending_id", *_VERDICT)}
    alike: defaultdict[tuple[tuple[str, Any], ...], list[int]] = defaultdict(list)
    for result in results:
        verdict = ((name, getattr(result, name)) for name in _VERDICT)
        before = stored[result.ending_id]
        if change := tuple((name, value) for name, value in verdict if value != before[name]):
            alike[change].append(result.ending_id)
    for change, endings in alike.items():
        Result.objects.filter(ending_id__in=endings).update(**dict(change))
