"""Making reviews, fairly between players."""

import logging
import time
from collections.abc import Iterable
from datetime import timedelta
from functools import cache
from typing import Any

from django.db import connection
from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone

from game.analysis import NotProvedError, analyse
from game.coach.models import Review
from game.common import sql
from game.deals.models import Day
from game.engine import RULE_SETS, Action, parse_start
from game.play.logs import DamagedLogError, best_ending
from game.play.models import Ending, Game
from game.players.models import Player
from game.solver import Budget

#: Past this, a player's reviews wait for the minute to pass.
MOST_A_MINUTE = 20
BUDGET = Budget(seconds=120, megabytes=128)

_logger = logging.getLogger(__name__)
# A review still unfinished after this long is taken to have lost its worker.
_LEASE = timedelta(seconds=BUDGET.seconds + 30)
# A review that keeps killing its worker must not do so for ever.
_MOST_ATTEMPTS = 3
_BATCH, _BATCH_SECONDS = 10, 0.25


def is_decided(game: Game) -> bool:
    return game.closed or game.endings.filter(kind=Ending.Kind.WON).exists()


def queue_reviews(games: Iterable[Game]) -> None:
    """Add a waiting review for each of these games that has none."""
    # A game played by a bot or in a room is reviewed only when its player asks.
    wanted = [game.pk for game in games if not game.is_in_room]
    if wanted:
        with connection.cursor() as cursor:
            statement, defaults = _queue_statement()
            cursor.execute(statement.format(", ".join(["%s"] * len(wanted))), defaults + wanted)


@cache
def _queue_statement() -> tuple[str, list[Any]]:
    """Raw SQL, for speed. It joins each game to its player, who may have changed in a merge."""
    required = (each for each in Review._meta.concrete_fields if not each.null)
    fields = [each for each in required if not (each.primary_key or each.is_relation)]
    return (
        f"INSERT INTO {Review._meta.db_table}"
        f" (game_id, player_id, {', '.join(str(each.column) for each in fields)})"
        f" SELECT game.id, player.id{', %s' * len(fields)} FROM {Game._meta.db_table} game"
        f" JOIN {Player._meta.db_table} player ON player.id = game.player_id"
        " WHERE game.id IN ({}) AND NOT player.is_bot ON CONFLICT DO NOTHING",
        [each.get_db_prep_save(each.get_default(), connection) for each in fields],
    )


def request_review(game: Game) -> Review:
    """The game's review. If it isn't ready, it moves to the front of the queue."""
    review, _ = Review.objects.get_or_create(game=game, defaults={"player_id": game.player_id})
    if review.status == Review.Status.WAITING and review.wanted_at is None:
        review.wanted_at = timezone.now()
        review.save(update_fields=["wanted_at"])
    return review


def is_held_back(review: Review) -> bool:
    return _busy_players().filter(player_id=review.player_id).exists()


def is_under_way(review: Review) -> bool:
    return review.begun_at is not None and review.begun_at > timezone.now() - _LEASE


def make_some(only_wanted: bool = False) -> bool:
    """Make the next few reviews, or those that were asked for. Returns whether more may wait."""
    until = time.monotonic() + _BATCH_SECONDS
    unclaimed = Q(begun_at=None) | Q(begun_at__lte=timezone.now() - _LEASE)
    free = Review.objects.filter(unclaimed, status=Review.Status.WAITING)
    due = free.exclude(player_id__in=_busy_players()).select_related("game")
    if only_wanted:
        due = due.exclude(wanted_at=None)
    batch = list(due.order_by(F("wanted_at").asc(nulls_last=True), "id")[:_BATCH])
    served: set[int] = set()
    for review in batch:
        # A player's second review may be past their limit, and one may have been asked for since.
        if review.player_id in served or (served and time.monotonic() > until):
            return True
        served.add(review.player_id)
        _make(review)
    return len(batch) == _BATCH


def _make(review: Review) -> None:
    """Unless another worker has claimed it since it was read."""
    as_read = Review.objects.filter(pk=review.pk, attempts=review.attempts)
    if as_read.update(begun_at=timezone.now(), attempts=review.attempts + 1):
        findings = {"status": Review.Status.FAILED}
        try:
            if review.attempts < _MOST_ATTEMPTS:
                findings = _findings(review.game)
        except (NotProvedError, DamagedLogError) as error:
            _logger.warning("Couldn't review game %s: %s", review.game, error)
        Review.objects.filter(pk=review.pk).update(**findings)


def _busy_players() -> QuerySet[Review, Any]:
    recent = Review.objects.filter(begun_at__gt=timezone.now() - timedelta(minutes=1))
    counted = recent.values("player_id").annotate(reviews=Count("id"))
    return counted.filter(reviews__gte=MOST_A_MINUTE).values("player_id")


def _findings(game: Game) -> dict[str, Any]:
    line = best_ending(game).history.line()
    day = sql.find(Day, id=game.day_id, deck=game.deck, rules=game.rules) if game.day_id else None
    start, best = parse_start(game.deck), day.best if day else None
    found = analyse(start, RULE_SETS[game.rules], line, BUDGET, best=best)
    findings = {
        "status": Review.Status.READY,
        "cards_left": found.cards_left,
        "expert_cards_left": found.expert_cards_left,
        "line": _notation(found.line),
        "reachable": found.reachable,
        "later_mistakes": found.later_mistakes,
    }
    if turn := found.turning_point:
        findings |= {
            "turning_step": turn.step,
            "turning_round": turn.round,
            "verdict": turn.verdict,
            "expert_plan": _notation(turn.expert_plan),
            "expert_keeps_best": turn.expert_keeps_best,
            "better_line": _notation(turn.better_line),
        }
    return findings


def _notation(actions: Iterable[Action]) -> str:
    return " ".join(map(str, actions))
