"""Working out and storing each game's accuracy.

A daily's is stored with its result, from the replay that verifies it. Any other game's is worked
out by a worker, or by whoever wants it first.
"""

import hashlib
from collections.abc import Collection, Iterable
from contextlib import suppress

from django.db import IntegrityError, transaction

from game.analysis import Judgement, judge_play
from game.coach.models import Assessment
from game.common import sql
from game.engine import Position
from game.play.logs import Log, logs_of
from game.play.models import Game
from game.play.verification import Replay

_BATCH = 25


def judgement_of(game: Game, log: Log | None = None) -> Judgement:
    return judge_play(Replay(game, [], log).until_ending)


def assessment_from(game: Game, judgement: Judgement) -> Assessment:
    """It is unsaved."""
    choices = {
        situation(each.opening): " ".join(map(str, each.actions))
        for each in judgement.rounds
        if each.stakes.is_key and game.is_on_board
    }
    return Assessment(game=game, ready=True, accuracy=judgement.accuracy, choices=choices)


def situation(opening: Position) -> str:
    """A short name for the table at a round's start. Within one deal, it tells them all apart."""
    table = "/".join(" ".join(map(str, column)) for column in opening.columns)
    return f"t{hashlib.sha256(table.encode()).hexdigest()[:10]}"


def save(assessments: Iterable[Assessment]) -> None:
    Assessment.objects.bulk_create(
        sorted(assessments, key=lambda each: each.game_id),  # so that two writers can't deadlock
        update_conflicts=True,
        unique_fields=["game"],
        update_fields=["ready", "accuracy", "choices"],
    )


def queue(games: Iterable[Game]) -> None:
    rows = [(game.pk, False, "{}") for game in games]
    sql.insert(Assessment, ("game", "ready", "choices"), rows, "ON CONFLICT DO NOTHING")


def accuracies(games: Collection[Game]) -> dict[int, int | None]:
    """Each game's accuracy, by its key. It is None until the game has an ending."""
    ready = Assessment.objects.filter(game__in=games, ready=True)
    known = dict(ready.values_list("game_id", "accuracy"))
    if missing := [game.pk for game in games if game.pk not in known]:
        known |= _assess(Game.objects.filter(pk__in=missing, endings__isnull=False).distinct())
    return {game.pk: known.get(game.pk) for game in games}


def accuracy_of(game: Game) -> int | None:
    ready = sql.find(Assessment, game=game.pk, ready=True)
    return ready.accuracy if ready else accuracies([game])[game.pk]


def assess_batch() -> bool:
    """Assess some of the games that wait, newest first. Returns whether there were any."""
    waiting = Assessment.objects.filter(ready=False).select_related("game").order_by("-game_id")
    return bool(_assess(each.game for each in waiting[:_BATCH]))


def _assess(ended: Iterable[Game]) -> dict[int, int | None]:
    if not (games := list(ended)):
        return {}
    logs = logs_of(games)
    made = [assessment_from(game, judgement_of(game, logs[game.pk])) for game in games]
    with suppress(IntegrityError), transaction.atomic():  # a game may have just been deleted
        save(made)
    return {each.game_id: each.accuracy for each in made}
