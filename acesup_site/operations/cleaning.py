"""Deleting what is old and counts for nothing, in batches that don't hold up play."""

import logging
from bisect import bisect_right
from datetime import datetime, timedelta
from itertools import accumulate
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from game.events.models import Entrant, Event
from game.play.models import Game, LogEntry
from game.play.modes import modes_with
from game.players.models import Player
from game.puzzles.models import Attempt
from game.races.models import Member
from leaderboard.leagues.models import Membership
from leaderboard.reports import queue
from leaderboard.reports.models import Report

_logger = logging.getLogger(__name__)
_MOST_ENTRIES = 7500
#: An event that was missed, or that nobody came to.
_UNPLAYED_KEPT_FOR = timedelta(days=30)
#: The record that a chat post was sent. No post is news for more than a day.
_DELIVERIES_KEPT_FOR = timedelta(days=7)


def delete_batch() -> bool:
    """Returns whether there was anything to delete."""
    now = timezone.now()
    deliveries = apps.get_model("chat", "Delivery").objects  # a layer above this one
    kinds: list[tuple[QuerySet[Any], int]] = [
        (Session.objects.filter(expire_date__lt=now), 500),
        (Report.objects.filter(closed_at__lt=now - queue.KEPT_FOR), 500),
        (Event.objects.past().filter(dealt=0, starts_at__lt=now - _UNPLAYED_KEPT_FOR), 100),
        (deliveries.filter(created_at__lt=now - _DELIVERIES_KEPT_FOR), 500),
    ]
    if settings.KEEP_PRACTICE_DAYS:
        long_ago = now - timedelta(days=min(settings.KEEP_PRACTICE_DAYS, 100_000))
        kinds += [
            (Game.objects.filter(_too_old(long_ago)), 100),
            (_idle_guests(long_ago), 10),
            (_spent_attempts(), 500),
        ]
    for rows, batch in kinds:
        if doomed := list(rows.values_list("pk", flat=True)[:batch]):
            doomed = _within_log_limit(doomed) if rows.model is Game else doomed
            with transaction.atomic():
                rows.filter(pk__in=doomed).delete()
            _logger.info("Cleared %d %s.", len(doomed), rows.model._meta.verbose_name_plural)
            return True
    return False


def _within_log_limit(games: list[int]) -> list[int]:
    """The first of these games, and as many more as keep their logs within ``_MOST_ENTRIES``."""
    logs = LogEntry.objects.filter(game__in=games).values_list("game_id")
    lengths = dict(logs.annotate(Count("number")))
    totals = list(accumulate(lengths.get(game, 0) for game in games))
    return games[: max(1, bisect_right(totals, _MOST_ENTRIES))]


def _too_old(long_ago: datetime) -> Q:
    return Q(mode__in=modes_with(kept_for_ever=False), started_at__lt=long_ago)


def _spent_attempts() -> QuerySet[Attempt]:
    """Those whose game has been cleared, except first tries and lessons that were finished."""
    return Attempt.objects.filter(Q(lesson="") | Q(finished=False), game=None, is_first=False)


def _idle_guests(long_ago: datetime) -> QuerySet[Player]:
    theirs = Q(player=OuterRef("pk"))
    return Player.objects.filter(
        ~Exists(Game.objects.filter(theirs, ~_too_old(long_ago))),
        ~Exists(Attempt.objects.filter(theirs).rated()),
        ~Exists(Membership.objects.filter(theirs)),
        ~Exists(Member.objects.filter(theirs)),
        ~Exists(Entrant.objects.filter(theirs)),
        ~Exists(queue.waiting().filter(reporter=OuterRef("pk"))),
        is_guest=True,
        is_staff=False,
        date_joined__lt=long_ago,
    )
