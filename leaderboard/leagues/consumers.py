"""The socket that tells a league's pages when to fetch themselves again."""

import zlib
from datetime import timedelta
from functools import cache
from typing import Any, NamedTuple
from uuid import UUID

from game.common.feeds import Feed, FeedConsumer, State, Watchers
from game.common.refusals import RefusedError
from game.deals import calendar
from game.deals.models import Day
from leaderboard.leagues.membership import current_members
from leaderboard.leagues.models import League
from leaderboard.models import Result, Total


class _Topic(NamedTuple):
    league: UUID
    player: int | None


def _read_leagues(topics: Watchers) -> dict[_Topic, State]:
    read = cache(_read_league)
    states = {}
    for topic in topics:
        members, revision = read(topic.league)
        is_member = topic.player in members
        fields = {"revision": revision, "members": len(members)} if is_member else {}
        states[topic] = State(fields, is_last=not is_member)
    return states


def _read_league(public_id: UUID) -> tuple[dict[int, str], int]:
    """The league's members, and a checksum of what its pages show."""
    league = League.objects.filter(public_id=public_id).first()
    if league is None:
        return {}, 0
    members = dict(current_members(league).values_list("player_id", "player__name"))
    # A subquery, since a league has more members than some SQLites take variables.
    players = current_members(league).values("player_id")
    today = calendar.today()
    # Yesterday's games go on for a while after midnight.
    days = Day.objects.filter(date__range=(today - timedelta(days=1), today))
    recent = Result.objects.filter(game__player__in=players, game__day__in=days)
    totals = Total.objects.filter(player__in=players, period="all")
    shown = [
        (league.name, league.invitation, members, today),
        sorted(recent.values_list("pk", "status")),
        sorted(totals.values_list("player_id", "points", "days")),
        list(
            league.events.order_by("pk").values_list(
                "title", "starts_at", "is_on", "dealt", "outcome"
            )
        ),
    ]
    return members, zlib.crc32(repr(shown).encode())


class LeagueConsumer(FeedConsumer):
    feed = Feed("league", _read_leagues, seconds=2)

    def find_topic(self) -> _Topic:
        visitor: Any = self.scope["user"]
        if not visitor.is_authenticated:
            raise RefusedError("Only its members can follow a league.", 404)
        return _Topic(self.scope["url_route"]["kwargs"]["league_id"], visitor.pk)
