"""The words of each post, in the active language. They tell nothing of a day that is still open."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from acesup_site.chat.news import News
from acesup_site.community.identity import current_identity
from game.deals.models import Day
from game.engine import WIN
from game.events.models import Event
from leaderboard.boards.daily import Board, Entry
from leaderboard.boards.periods import Period
from leaderboard.boards.standings import Standing, Standings
from leaderboard.leagues.membership import members_of
from leaderboard.leagues.models import League
from leaderboard.templatetags.boards import clock

_MEDALS = "🥇🥈🥉"
#: Any number of players can share a medal.
MOST_NAMES = 10


@dataclass(frozen=True)
class Post:
    title: str
    lines: list[str]
    path: str


class Writer:
    """Writes for the site or for one league. All that people have typed goes through ``quote``."""

    def __init__(self, league: League | None, quote: Callable[[str], str]) -> None:
        self._league, self._quote = league, quote

    @property
    def sender(self) -> str:
        names = [current_identity().name, *([self._league.name] if self._league else [])]
        return " · ".join(map(self._quote, names))

    def post(self, news: News) -> Post | None:
        """None for a week that nobody played in."""
        if isinstance(news.subject, Day):
            return self._deal(news.subject)
        if isinstance(news.subject, Event):
            return self._event(news.subject)
        return self._week(news.subject)

    def test_post(self) -> Post:
        # Translators: the title of a chat post that staff send to try out an address.
        return Post(_("A test post"), [_("The site’s news will be posted here.")], reverse("home"))

    def _deal(self, day: Day) -> Post:
        title = _("The deal for %(date)s is ready") % {"date": date_format(day.date)}
        lines = []
        if day.title:
            # Translators: the title that staff have given to the day's deal.
            lines.append(_("It is called “%(title)s”.") % {"title": self._quote(day.title)})
        board = Board(day.date - timedelta(days=1), among=members_of(self._league))
        leaders = board.leaders(MOST_NAMES + 1) if board.day and not board.day.void_notice else []
        if podium := self._podium([(each.rank, each.name, _result(each)) for each in leaders]):
            lines += [_("Yesterday’s podium:"), *podium]
        return Post(title, lines, reverse("home"))

    def _week(self, week: Period) -> Post | None:
        top = Standings(week, members_of(self._league)).entries(0, MOST_NAMES + 1)
        podium = self._podium([(each.rank, each.name, _points(each)) for each in top if each.days])
        if not podium:
            return None
        title = _("The winners of the week to %(date)s") % {"date": date_format(week.last)}
        query = {"league": str(self._league.public_id)} if self._league else None
        return Post(title, podium, reverse("standings", args=[week.key], query=query))

    def _event(self, event: Event) -> Post:
        start = event.starts_at.astimezone(event.zone)
        when = {"time": date_format(start, "TIME_FORMAT"), "zone": start.tzname()}
        return Post(
            _("“%(title)s” is about to start") % {"title": self._quote(event.title_shown)},
            # Translators: the zone is an abbreviation, like CET.
            [_("The first deal is at %(time)s (%(zone)s).") % when],
            event.get_absolute_url(),
        )

    def _podium(self, rows: list[tuple[int | None, str, str]]) -> list[str]:
        lines = [
            f"{_MEDALS[rank - 1]} {self._quote(name)} · {score}"
            for rank, name, score in rows
            if rank and rank <= len(_MEDALS)
        ]
        if len(lines) > MOST_NAMES:
            lines[MOST_NAMES:] = [_("More players share that place.")]
        return lines


def _result(entry: Entry) -> str:
    values = {"count": entry.cards_left, "time": clock(entry.time_ms)}
    if entry.cards_left == WIN:
        # Translators: it follows a player's name on a podium. The time is like 2:07.4.
        return _("won in %(time)s") % values
    # Translators: it follows a player's name on a podium. The time is like 2:07.4.
    text = ngettext(
        "%(count)s card left in %(time)s", "%(count)s cards left in %(time)s", entry.cards_left
    )
    return text % values


def _points(standing: Standing) -> str:
    count = standing.points
    return ngettext("%(count)s point", "%(count)s points", count) % {"count": count}
